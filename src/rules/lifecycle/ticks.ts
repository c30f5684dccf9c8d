import { groupBy } from '../../core/group.js';
import type { ResolvedSpec } from '../../facts/specs/checked.js';
import type { Item, Task } from '../../spec/spec.js';
import { taskOf } from '../../spec/steps.js';

/** Whether the branch says that a line is done, which base did not. */
export function newTicksOf(spec: ResolvedSpec): (item: Item & { text: string }) => boolean {
  const { document, before, tickedLines, addedLines } = spec;
  const oldItems = before ? [...before.steps, ...before.symbols] : [];
  // A reworded task is a new line, but its tick is old if it was there for the same name.
  const old = new Set(
    oldItems.filter((it) => before && taskOf(it, before)?.ticked).map(({ text }) => text),
  );
  const sections = groupBy(document.tasks, ({ headingLine }) => headingLine);
  return (item) => {
    const task = taskOf(item, document);
    // A file that is listed above the boxes is done when all of them are.
    const boxes = item.task ? [item.task] : (sections.get(task?.headingLine ?? -1) ?? []);
    const isNew = ({ line }: Task): boolean =>
      tickedLines.has(line) || (addedLines.has(line) && !old.has(item.text));
    return boxes.every(({ ticked }) => ticked) && boxes.some(isNew);
  };
}
