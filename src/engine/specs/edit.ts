import type { Spec } from '../change.js';
import { groupBy } from '../../core/group.js';
import type { SpecDocument, Task } from '../../spec/spec.js';

/** The lines without indentation and with every box empty, since neither is a rewrite. */
function plainLines({ text, tasks }: SpecDocument): string[] {
  const taskLines = new Set(tasks.map(({ line }) => line));
  return text
    .split('\n')
    .map((line, index) => (taskLines.has(index + 1) ? line.replace(/\[x\]/i, '[ ]') : line).trim());
}

/** Pairs each new item with the next old one of the same key. Unlike a diff, it takes linear time. */
function pairUp<Item>(old: Item[], now: Item[], key: (item: Item) => string): (Item | undefined)[] {
  const waiting = groupBy(old.toReversed(), key);
  return now.map((item) => waiting.get(key(item))?.pop());
}

export function compareVersions(
  before: SpecDocument | null,
  after: SpecDocument,
): Pick<Spec, 'edit' | 'addedLines' | 'tickedLines'> {
  const oldLines = before ? plainLines(before) : [];
  const lines = plainLines(after);
  const added = pairUp(oldLines, lines, String).flatMap((old, index) =>
    old === undefined ? index + 1 : [],
  );
  const oldTasks = pairUp<Task>(before?.tasks ?? [], after.tasks, ({ text }) => text);
  const toggled = after.tasks.filter((task, index) => oldTasks[index]?.ticked === !task.ticked);
  const isRewritten = oldLines.filter(Boolean).join('\n') !== lines.filter(Boolean).join('\n');
  const unwritten = toggled.length > 0 ? 'ticked' : 'unchanged';
  return {
    edit: !before || isRewritten ? 'written' : unwritten,
    addedLines: new Set(added),
    tickedLines: new Set(toggled.filter(({ ticked }) => ticked).map(({ line }) => line)),
  };
}
