import type { Reference } from '../../repo/reference.js';
import type { SpecDocument } from '../../spec/spec.js';

/** Some formats list a task's files above its boxes, under the same heading. */
function linesAboveOpenBoxes({ text, tasks }: SpecDocument): Set<number> {
  const boxes = new Map(tasks.map(({ line, ticked }) => [line, ticked]));
  const above = new Set<number>();
  let isOpen = false;
  for (const [index, line] of [...text.split('\n').entries()].reverse()) {
    if (boxes.has(index + 1)) isOpen = boxes.get(index + 1) === false;
    if (isOpen) above.add(index + 1);
    if (line.startsWith('#')) isOpen = false;
  }
  return above;
}

/** Whether a line is part of work that the spec's boxes show as still to do. */
export function openWorkOf(document: SpecDocument): (reference: Reference) => boolean {
  const isStarted = document.tasks.some(({ ticked }) => ticked);
  const above = linesAboveOpenBoxes(document);
  return ({ line, task, mood }) =>
    mood !== 'done' && (task !== null || !isStarted || above.has(line));
}
