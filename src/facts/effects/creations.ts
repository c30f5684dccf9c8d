import { speaksOf } from '../../spec/task-order.js';
import type { Item } from '../../spec/spec.js';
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
  // The feature's other documents describe the very same edits, as an overview of this one does.
  const isOfOtherWork = ({ by }: Row): boolean => !feature.some(({ path }) => path === by.spec);
  if (!own || writers.some(isOfOtherWork)) return undefined;
  const rows = writers.flatMap((row) => {
    const task = row.by.spec === document.path && document.numberedTaskAt(row.by.line);
    return task ? { ...row, task } : [];
  });
  const creation = rows.find(({ does }) => does === 'adds');
  if (!creation || creation.task.line <= own.line) return undefined;
  // The code that a task shows for a file which it modifies does not make that file.
  const editing = new Set(rows.flatMap(({ does, task }) => (does === 'edits' ? task : [])));
  const mayBeMade = rows.some(({ task }) => task.line <= own.line && !editing.has(task));
  return mayBeMade || speaksOf(own, creation.task, document) ? undefined : creation;
}
