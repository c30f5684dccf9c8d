import { countsAsWork, isAttachment, isGenerated, isTest } from '../../core/file-kinds.js';
import { flatMapAsync, groupBy } from '../../core/group.js';
import { fileNameOf, foldersAbove } from '../../core/paths.js';
import { ignoredAmong } from '../../repo/ignored.js';
import { nearbyFinder } from '../../repo/nearby.js';
import { indexPaths, type PathIndex } from '../../repo/path-index.js';
import { type Reference, willCreate, willDelete } from '../../repo/reference.js';
import { isPlanningRecord } from '../../spec/plan/plan.js';
import { isMarkedDone } from '../../spec/steps.js';
import type { Context } from '../context.js';
import { changedSince, historyOfBase } from '../git/landing.js';
import { archivedSpecs } from '../specs/archived.js';
import type { ResolvedSpec } from '../specs/checked.js';
import { newReferences, weigh } from './evidence.js';
import { mergedInto } from './merged-into.js';
import { type OrderedFile, type Progress, progressOf, workedFiles } from './progress.js';

export const SHORTFALLS = ['missing', 'untouched', 'not-deleted'] as const;
export type Shortfall = (typeof SHORTFALLS)[number];

/** What has been done of a feature that the branch carries out or follows. */
export interface FeatureWork extends Progress {
  /** Those of its documents that the branch writes, ticks or names. */
  specs: ResolvedSpec[];
  /** Most of what the branch writes as done is not there. */
  isUntrueRecord: boolean;
  /** The files that the branch has changed, or base since the feature's documents came. */
  touched: PathIndex;
  touchedPaths: string[];
  /** The ordered files that show no work. */
  undone: (OrderedFile & { shortfall: Shortfall })[];
  /** How a file falls short of what a line orders; null if it does not. */
  shortfallOf: (path: string, reference: Reference) => Shortfall | null;
}

function isUntrueRecord(specs: ResolvedSpec[], { ask, workEvidence, reader }: Context): boolean {
  const done = specs
    .filter(({ document }) => document.status !== 'dropped' && !reader.isArchived(document.path))
    .flatMap((spec) => newReferences(spec).filter((it) => isMarkedDone(it, spec.document)));
  const { shown, lacking } = weigh(done, workEvidence, (path) => !!ask(workedFiles).exact(path));
  return lacking > 0 && lacking >= shown;
}

/** A finished or ticked spec that comes without any of its work is a record, unless it is untrue. */
function isAtWork(specs: ResolvedSpec[], { state, orders }: Progress, context: Context): boolean {
  if (specs.some(({ follows }) => follows) || isUntrueRecord(specs, context)) return true;
  const isTickedAnew = specs.some(({ document, addedLines }) =>
    document.tasks.some(({ ticked, line }) => ticked && addedLines.has(line)),
  );
  if (state === 'proposed' && !isTickedAnew) return false;
  if (orders.some(({ changed }) => changed)) return true;
  const wasDoneBefore = orders.some(
    ({ path, reference }) => willCreate(reference) && context.base.entries.has(path),
  );
  const changesCode = context.position.branchChanges.some(({ path }) => countsAsWork(path));
  return isTickedAnew && changesCode && !wasDoneBefore;
}

async function touchedFiles(context: Context, specs: ResolvedSpec[]): Promise<Set<string>> {
  const { position } = context;
  const paths = specs.flatMap(({ before }) => before?.path ?? []);
  const history = await historyOfBase(context, { paths });
  const landing = history.at(-1);
  // A file that the branch made and later moved or deleted was worked on too.
  const commits = position.branchHistory.filter(({ parents }) => parents.length === 1);
  return new Set([
    ...position.branchChanges.flatMap(({ path, oldPath }) => [path, oldPath]),
    ...commits.flatMap(({ changes }) => changes.filter((it) => !it.before).map((it) => it.path)),
    ...(landing ? await changedSince(context, landing) : []),
  ]);
}

async function workOn(
  context: Context,
  specs: ResolvedSpec[],
  progress: Progress,
): Promise<FeatureWork> {
  const { merged, base, position } = context;
  const paths = await touchedFiles(context, specs);
  const nearby = nearbyFinder([...paths].filter((path) => merged.entries.has(path)));
  const named = specs.flatMap(({ references }) =>
    references.flatMap(({ targetPath }) => targetPath ?? []),
  );
  const absent = [...progress.orders.map(({ path }) => path), ...named].filter(
    (path) => !merged.entries.has(path),
  );
  const changed = position.branchChanges.map(({ path }) => path);
  const excused = new Set([
    ...(specs.some(({ follows }) => follows) ? [] : context.workEvidence.explained),
    ...(await ignoredAmong(merged, absent)),
    ...(await mergedInto(merged, changed, absent)),
  ]);
  const shortfallOf: FeatureWork['shortfallOf'] = (path, reference) => {
    const exists = merged.entries.has(path);
    // A moved file's bare name leads to its new place, and a link may stand in its old one.
    const stays = exists && merged.entries.get(path)?.kind === base.entries.get(path)?.kind;
    if (willDelete(reference)) return stays ? 'not-deleted' : null;
    if (paths.has(path) || excused.has(path)) return null;
    if (exists) return willCreate(reference) ? null : 'untouched';
    return nearby(path) !== undefined || merged.index.endingIn(path).length > 0 ? null : 'missing';
  };
  const undone = progress.orders.flatMap((order) => {
    const shortfall = shortfallOf(order.path, order.reference);
    return shortfall ? { ...order, shortfall } : [];
  });
  const touched = indexPaths(paths);
  return {
    ...progress,
    specs,
    touched,
    touchedPaths: [...paths],
    undone,
    shortfallOf,
    isUntrueRecord: isUntrueRecord(specs, context),
  };
}

/** The features that the branch carries out or follows, each once. */
export async function workOf(context: Context): Promise<FeatureWork[]> {
  if (context.stage !== 'full' || context.request.drafts) return [];
  const progress = context.ask(progressOf);
  const specs = [...context.specs, ...(await archivedSpecs(context))];
  const features = groupBy(specs, (spec) => progress(spec).documents[0]?.path);
  return flatMapAsync([...features.values()], async (own) => {
    const shared = own[0] && progress(own[0]);
    return shared && isAtWork(own, shared, context) ? [await workOn(context, own, shared)] : [];
  });
}

/** The source files that the branch changes, and that no document of these features names. */
export function unnamedChanges({ position }: Context, features: FeatureWork[]): string[] {
  if (features.length === 0) return [];
  const documents = features
    .flatMap((it) => it.specs)
    .flatMap((it) => [it.document, ...it.siblings]);
  const steps = [...new Set(documents)].flatMap((document) => document.steps);
  const names = new Set(steps.map(({ text }) => text.replace(/^\.?\//, '')));
  const ordered = features.flatMap(({ orders }) => orders.map(({ path }) => path));
  const changed = position.branchChanges.map(({ path }) => path);
  const nearby = nearbyFinder(changed);
  const planned = new Set([...ordered, ...ordered.map(nearby)]);
  const isNamed = (path: string): boolean =>
    planned.has(path) || foldersAbove(path).some((folder) => names.has(path.slice(folder.length)));
  return position.branchChanges
    .filter(({ path, oldPath }) => !isNamed(path) && !isNamed(oldPath))
    .map(({ path }) => path)
    .filter((path) => countsAsWork(path) && !isTest(path) && !isGenerated(path))
    .filter(
      (path) => !isAttachment(path) && !isPlanningRecord(path) && !/^\./.test(fileNameOf(path)),
    );
}
