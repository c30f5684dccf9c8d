import { groupBy } from '../core/group.js';
import type { Passage, SpecDocument, Task } from './spec.js';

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

/** What a formatter leaves alone: all but spacing, emphasis, escapes, quotes and the rule of a table. */
function essenceOf(text: string): string {
  return text.replace(/-{3,}|\b_|_\b|[\s*\\'",;]/g, '');
}

/** The lines of the passages and blocks that were there before, however they were wrapped. */
function reformattedLines(before: SpecDocument, after: SpecDocument): Set<number> {
  const partsOf = ({ passages, snippets }: SpecDocument): Passage[] => [
    ...passages,
    ...snippets.filter(({ form }) => form !== 'span'),
  ];
  const parts = partsOf(after);
  const old = pairUp(partsOf(before), parts, ({ text }) => essenceOf(text));
  return new Set(
    parts.flatMap(({ line, endLine }, index) =>
      old[index] ? Array.from({ length: endLine - line + 1 }, (_, at) => line + at) : [],
    ),
  );
}

/** Pairs each new item with the next old one of the same key. Unlike a diff, it takes linear time. */
function pairUp<Part>(old: Part[], now: Part[], key: (item: Part) => string): (Part | undefined)[] {
  const waiting = groupBy(old.toReversed(), key);
  return now.map((item) => waiting.get(key(item))?.pop());
}

export function compareVersions(before: SpecDocument | null, after: SpecDocument): SpecEdit {
  if (!before) {
    const addedLines = new Set(after.text.split('\n').map((_, index) => index + 1));
    return { edit: 'written', addedLines, tickedLines: new Set() };
  }
  const oldLines = plainLines(before);
  const lines = plainLines(after);
  const reformatted = reformattedLines(before, after);
  const added = pairUp(oldLines, lines, String).flatMap((old, index) =>
    old === undefined && !reformatted.has(index + 1) ? index + 1 : [],
  );
  const oldTasks = pairUp<Task>(before.tasks, after.tasks, ({ text }) => text);
  const toggled = after.tasks.filter((task, index) => oldTasks[index]?.ticked === !task.ticked);
  const isRewritten = essenceOf(oldLines.join(' ')) !== essenceOf(lines.join(' '));
  const isStarted = after.tasks.some((task, index) => task.started && !oldTasks[index]?.started);
  const unwritten = toggled.length > 0 || isStarted ? 'ticked' : 'unchanged';
  return {
    edit: isRewritten ? 'written' : unwritten,
    addedLines: new Set(added),
    tickedLines: new Set(toggled.filter(({ ticked }) => ticked).map(({ line }) => line)),
  };
}
