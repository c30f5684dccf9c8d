import { speaksOf } from '../../spec/task-order.js';
import type { Item, NumberedTask } from '../../spec/spec.js';
import type { CheckedSpec } from '../specs/checked.js';
import type { Row } from './table.js';

/**
 * The row by which a later task of the spec plainly creates a file that nothing makes in time.
 * `writers` are all the rows of that file.
 */
export function creationAfter(
  at: Item,
  writers: readonly Row[],
  { document, feature }: CheckedSpec,
): Row | undefined {
  const own = document.numberedTaskAt(at.line);
  const taskOf = ({ by }: Row): NumberedTask | undefined =>
    by.spec === document.path ? document.numberedTaskAt(by.line) : undefined;
  const creation = writers.find((row) => row.does === 'adds' && taskOf(row));
  const creator = creation && taskOf(creation);
  if (!own || !creator || creator.line <= own.line) return undefined;
  // The feature's other documents describe the very same edits, as an overview of this one does.
  const isOfOtherWork = ({ by }: Row): boolean => !feature.some(({ path }) => path === by.spec);
  // The code that a task shows for a file which it modifies does not make that file.
  const editing = new Set(writers.filter(({ does }) => does === 'edits').map(taskOf));
  const mayMake = (task?: NumberedTask): boolean =>
    task !== undefined && task.line <= own.line && !editing.has(task);
  const isInTime = writers.some((row) => isOfOtherWork(row) || mayMake(taskOf(row)));
  return isInTime || speaksOf(own, creator, document) ? undefined : creation;
}
