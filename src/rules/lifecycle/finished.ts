import type { Reference } from '../../repo/reference.js';
import type { Commit } from '../../core/ports/repository.js';
import type { SpecDocument } from '../../spec/spec.js';
import { DAY_MS } from '../../core/time.js';

/** A spec without boxes cannot say that it is done, so it counts as done after this long. */
const ACTIVE_DAYS = 30;

/** Boxes and age, as far as they tell. A design has no boxes; those of its task list count. */
export function looksFinished(
  document: SpecDocument,
  siblings: SpecDocument[],
  edited: Commit | undefined,
  now: Date,
): boolean {
  const { tasks } = document;
  const telling = tasks.length > 0 ? tasks : siblings.flatMap((sibling) => sibling.tasks);
  if (telling.length > 0 && telling.every(({ ticked }) => ticked)) return true;
  return (
    tasks.length === 0 && now.getTime() - Date.parse(edited?.date ?? '') >= ACTIVE_DAYS * DAY_MS
  );
}

/**
 * Many specs are carried out and never marked. Without boxes, work in the files is all there is to
 * go by. Against boxes that are all still open, it takes work in most of them.
 */
export function doneUnmarked(
  { tasks }: SpecDocument,
  work: Reference[],
  changed: ReadonlySet<string>,
): Set<string> {
  if (tasks.some(({ ticked }) => ticked)) return new Set();
  const files = [...new Set(work.flatMap(({ meant }) => meant ?? []))];
  const done = files.filter((path) => changed.has(path));
  const isMostlyDone = done.length > 1 && done.length * 2 > files.length;
  if (tasks.length > 0) return new Set(isMostlyDone ? files : []);
  const hasCreated = work.some(({ intent, path }) => intent === 'create' && path !== null);
  return new Set(done.length > 1 || hasCreated ? files : done);
}
