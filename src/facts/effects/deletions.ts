import { withoutExtension } from '../../core/paths.js';
import { willDelete } from '../../repo/reference.js';
import type { Item, SpecDocument } from '../../spec/spec.js';
import { isMeant, needsFile, taskOf } from '../../spec/steps.js';
import type { Context } from '../context.js';
import type { CheckedSpec } from '../specs/checked.js';
import { mayBe } from './declares.js';
import { effectsOf } from './effects.js';
import type { SpecLine } from './table.js';

/** By their numbers, else by their boxes. Where files are listed above the boxes, a section is one task. */
function isInLaterTask(at: Item, deletion: Item, document: SpecDocument): boolean {
  if (at.line <= deletion.endLine) return false;
  const numbered = [at, deletion].map(({ line }) => document.numberedTaskAt(line));
  if (numbered[0] && numbered[1]) return numbered[0] !== numbered[1];
  const own = taskOf(at, document) ?? document.tasks.findLast(({ line }) => line <= at.line);
  const deleting = taskOf(deletion, document);
  if (!own || !deleting) return false;
  return deletion.task ? own !== deleting : own.headingLine !== deleting.headingLine;
}

/** `cart.ts` may become `cart.tsx` or `cart/index.ts`. */
export function isRestored(path: string, { ask }: Context): boolean {
  return ask(effectsOf)
    .rows('file')
    .filter(({ does }) => does === 'adds')
    .some(
      ({ name }) =>
        mayBe(withoutExtension(name), withoutExtension(path)) ||
        mayBe(name, `${withoutExtension(path)}/`),
    );
}

/** The line by which an earlier task of the spec plainly deletes a file that no plan puts back. */
export function deletionBefore(
  at: Item,
  path: string,
  { document, references }: CheckedSpec,
  context: Context,
): SpecLine | undefined {
  const last = references.findLast((it) => it.targetPath === path && willDelete(it));
  if (!last || !needsFile(last) || !isMeant(last) || !isInLaterTask(at, last, document))
    return undefined;
  return isRestored(path, context) ? undefined : { spec: document.path, line: last.line };
}
