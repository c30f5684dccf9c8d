import { countsAsWork, isSourceCode } from '../../core/file-kinds.js';
import { fileNameOf } from '../../core/paths.js';
import { indexPaths, type PathIndex } from '../../repo/path-index.js';
import { type Reference, willTouch } from '../../repo/reference.js';
import { createResolver } from '../../repo/resolve.js';
import { hasSummary } from '../../spec/plan/plan.js';
import type { SpecDocument, Task } from '../../spec/spec.js';
import { taskOf } from '../../spec/steps.js';
import type { Context } from '../context.js';
import { perSpec } from '../per-spec.js';
import type { Sources } from '../sources.js';
import type { ResolvedSpec, Spec } from '../specs/checked.js';
import { featureDocuments } from '../specs/feature.js';
import { newReferences, weigh } from './evidence.js';

/** A spec without boxes cannot say that it is done, so it counts as done after this long. */
export const ACTIVE_DAYS = 30;

/** A source file that a feature orders changed, with the first line that does. */
export interface OrderedFile {
  path: string;
  document: SpecDocument;
  reference: Reference;
  changed: boolean;
}

/** How far a feature's work has come. */
export interface Progress {
  state: 'finished' | 'carried-out' | 'proposed';
  /** It is proposed though it says that it is done, since the repository shows otherwise. */
  isClaimed: boolean;
  /** The one with most tasks comes first. */
  documents: SpecDocument[];
  orders: OrderedFile[];
}

export function allTicked(tasks: readonly Task[]): boolean {
  return tasks.length > 0 && tasks.every(({ ticked }) => ticked);
}

/** By its status, its place in an archive, or the summary that base has of it. */
function isFinished({ base, reader }: Sources, document: SpecDocument): boolean {
  const { path, status } = document;
  return status !== 'open' || reader.isArchived(path) || hasSummary(path, base.entries);
}

/** The boxes that track the work. A checklist for the document's own review does not. */
export function workTasks(documents: readonly SpecDocument[]): Task[] {
  const list = documents.find(({ path }) => fileNameOf(path).toLowerCase() === 'tasks.md');
  const tracksWork = (document: SpecDocument): boolean =>
    document.steps.some((step) => step.action !== 'read' && taskOf(step, document));
  return list?.tasks ?? documents.filter(tracksWork).flatMap(({ tasks }) => tasks);
}

function orderedFile(reference: Reference, changes: PathIndex): string | undefined {
  const { mood, shape, path, targetPath, text } = reference;
  if (!willTouch(reference) || mood === 'hypothetical' || shape === 'folder') return undefined;
  if (path !== null && targetPath !== null) return targetPath;
  // A short name that was not placed means the changed file of that name.
  const name = targetPath ?? text;
  return (
    changes.endingIn(name)[0] ??
    targetPath ??
    (isSourceCode(name) && shape === 'file' ? name : undefined)
  );
}

/** The one answer to "how far has the work come?", given the files that have changed. */
export function measureProgress(
  sources: Sources,
  { document, siblings }: Pick<Spec, 'document' | 'siblings'>,
  referencesOf: (document: SpecDocument) => Reference[],
  changes: PathIndex,
): Progress {
  const { merged } = sources;
  const documents = featureDocuments(sources, { document, siblings }).sort(
    (one, other) => other.tasks.length - one.tasks.length,
  );
  const files = new Map<string, OrderedFile>();
  for (const part of documents) {
    for (const reference of referencesOf(part)) {
      const path = orderedFile(reference, changes);
      if (path === undefined || !countsAsWork(path) || files.has(path)) continue;
      files.set(path, { path, document: part, reference, changed: !!changes.exact(path) });
    }
  }
  const orders = [...files.values()];
  const tasks = workTasks(documents);
  // "Status: complete" on a design may only say that the design is written.
  const marked = tasks.some(({ ticked }) => !ticked) ? [document] : documents;
  const progress = { documents, orders, isClaimed: false };
  if (marked.some((it) => isFinished(sources, it))) return { ...progress, state: 'finished' };
  const isCarriedOut =
    isHalfDone(orders) || allTicked(tasks) || hasSummary(document.path, merged.entries);
  return { ...progress, state: isCarriedOut ? 'carried-out' : 'proposed' };
}

function isHalfDone(orders: readonly OrderedFile[]): boolean {
  const done = orders.filter(({ changed }) => changed).length;
  return done > 0 && done * 2 >= orders.length;
}

/** A status, ticks or a summary count only as far as the repository bears out what the branch writes. */
function heldToEvidence(
  progress: Progress,
  { document }: ResolvedSpec,
  context: Context,
  changes: PathIndex,
): Progress {
  const { state, documents, orders } = progress;
  const isPutAway = document.status === 'dropped' || context.reader.isArchived(document.path);
  if (state === 'proposed' || isPutAway || isHalfDone(orders)) return progress;
  const written = context.specs
    .filter((spec) => documents.some(({ path }) => path === spec.document.path))
    .flatMap(newReferences);
  const { shown, lacking } = weigh(written, context.workEvidence, (it) => !!changes.exact(it));
  const tasks = new Set(workTasks(documents));
  const hasOpenWork = written.some(
    (it) => it.task && tasks.has(it.task) && willTouch(it) && it.mood === 'planned',
  );
  if (shown > lacking || (lacking === 0 && !hasOpenWork)) return progress;
  return { ...progress, state: 'proposed', isClaimed: !hasOpenWork };
}

/** The files in which the branch changes more than comments and white space. */
export function workedFiles({ position, workEvidence }: Context): PathIndex {
  const paths = position.branchChanges.flatMap((it) => [it.path, it.oldPath]);
  return indexPaths(new Set(paths.filter((path) => !workEvidence.cosmetic.has(path))));
}

/** The progress that the branch gives the feature of each checked spec. */
export function progressOf(context: Context): (spec: ResolvedSpec) => Progress {
  const { specs, merged, settings } = context;
  const changes = context.ask(workedFiles);
  const resolve = createResolver(merged, settings);
  const checked = new Map(specs.map(({ document, references }) => [document.path, references]));
  return perSpec((spec: ResolvedSpec) => {
    const siblings = [spec.document, ...spec.siblings];
    const referencesOf = (document: SpecDocument): Reference[] =>
      checked.get(document.path) ?? resolve(document, { siblings });
    const progress = measureProgress(context, spec, referencesOf, changes);
    return heldToEvidence(progress, spec, context, changes);
  });
}

/** Its own status says that nobody will work from it, and nothing shows otherwise. */
export function isClosed(spec: ResolvedSpec, { ask }: Context): boolean {
  return spec.document.status !== 'open' && ask(progressOf)(spec).state === 'finished';
}
