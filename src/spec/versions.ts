import { groupBy } from '../core/group.js';
import type { SpecDocument, Task } from './spec.js';

/** What a branch does to a spec. */
export interface SpecEdit {
  /** An `unchanged` spec was named, by flag or in the description. */
  edit: 'written' | 'ticked' | 'unchanged';
  /** Lines that the branch adds or rewrites. Ticking a box adds none. */
  addedLines: ReadonlySet<number>;
  /** Tasks that are unticked before the branch and ticked on it. */
  tickedLines: ReadonlySet<number>;
}

/** The lines without indentation and with every box empty, since neither is a rewrite. */
function plainLines({ text, tasks }: SpecDocument): string[] {
  const taskLines = new Set(tasks.map(({ line }) => line));
  return text
    .split('\n')
    .map((line, index) =>
      (taskLines.has(index + 1) ? line.replace(/\[[x✓✔~-]?\]/i, '[ ]') : line).trim(),
    );
}

/** Pairs each new item with the next old one of the same key. Unlike a diff, it takes linear time. */
function pairUp<Part>(old: Part[], now: Part[], key: (item: Part) => string): (Part | undefined)[] {
  const waiting = groupBy(old.toReversed(), key);
  return now.map((item) => waiting.get(key(item))?.pop());
}

export function compareVersions(before: SpecDocument | null, after: SpecDocument): SpecEdit {
  const oldLines = before ? plainLines(before) : [];
  const lines = plainLines(after);
  const added = pairUp(oldLines, lines, String).flatMap((old, index) =>
    old === undefined ? index + 1 : [],
  );
  const oldTasks = pairUp<Task>(before?.tasks ?? [], after.tasks, ({ text }) => text);
  const toggled = after.tasks.filter((task, index) => oldTasks[index]?.ticked === !task.ticked);
  const isRewritten = oldLines.filter(Boolean).join('\n') !== lines.filter(Boolean).join('\n');
  const isStarted = after.tasks.some((task, index) => task.started && !oldTasks[index]?.started);
  const unwritten = toggled.length > 0 || isStarted ? 'ticked' : 'unchanged';
  return {
    edit: !before || isRewritten ? 'written' : unwritten,
    addedLines: new Set(added),
    tickedLines: new Set(toggled.filter(({ ticked }) => ticked).map(({ line }) => line)),
  };
}
