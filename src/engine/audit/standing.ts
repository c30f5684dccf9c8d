import { DAY_MS } from '../../core/time.js';
import type { Sources } from '../../facts/sources.js';
import type { Spec } from '../../facts/specs/checked.js';
import { ACTIVE_DAYS, allTicked, measureProgress, workTasks } from '../../facts/work/progress.js';
import { indexPaths } from '../../repo/path-index.js';
import { type Reference, willCreate, willDelete, willTouch } from '../../repo/reference.js';
import type { SpecDocument } from '../../spec/spec.js';
import type { Timeline } from './timeline.js';

/** `unmarked`: nothing says that it is done, but history suggests it. */
export type AuditState = 'open' | 'unmarked' | 'finished';

export interface PastWork {
  timeline: Timeline;
  referencesOf: (document: SpecDocument) => Reference[];
  now: Date;
}

/** A rename does not count as the edit that the line asks for. */
function wasDone(reference: Reference, specAge: number, timeline: Timeline): boolean {
  const path = reference.targetPath;
  if (path === null || !willTouch(reference)) return false;
  const since = (status: 'A' | 'M' | 'D'): boolean => timeline.ageOf(path, status) <= specAge;
  if (willDelete(reference)) return since('D');
  return since('M') || (willCreate(reference) ? since('A') : timeline.ageOf(path, 'A') < specAge);
}

/** Boxes that someone keeps are believed over files. */
export function standingOf(
  sources: Sources,
  spec: Pick<Spec, 'document' | 'siblings'>,
  { timeline, referencesOf, now }: PastWork,
): AuditState {
  const { age, editedAt } = timeline.lifeOf(spec.document.path);
  const marked = measureProgress(sources, spec, referencesOf, indexPaths(new Set()));
  const tasks = workTasks(marked.documents);
  if (marked.state !== 'proposed' || allTicked(spec.document.tasks)) return 'finished';
  // The ticks of a task list do not say which lines of the plan beside it are done.
  const own = new Set(spec.document.tasks);
  if (tasks.some((task) => task.ticked && own.has(task))) return 'open';

  const work = marked.documents.flatMap(referencesOf).filter((it) => wasDone(it, age, timeline));
  const changes = indexPaths(new Set(work.flatMap(({ targetPath }) => targetPath ?? [])));
  const { state, orders } = measureProgress(sources, spec, referencesOf, changes);
  const done = orders.filter(({ changed }) => changed);
  // One edited file may be anyone's work.
  const isTelling = done.length > 1 || done.some(({ reference }) => willCreate(reference));
  const isIdle = tasks.length === 0 && now.getTime() - Date.parse(editedAt) >= ACTIVE_DAYS * DAY_MS;
  const isUntouched = orders.length > 0 && done.length === 0;
  return (state === 'carried-out' && isTelling) || (isIdle && !isUntouched) ? 'unmarked' : 'open';
}
