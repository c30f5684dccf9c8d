import { lazy } from '../../core/once.js';
import { textOf } from '../../core/ports/repository.js';
import { DAY_MS } from '../../core/time.js';
import { type Context, notRun } from '../../facts/context.js';
import { changedSince, historyOfBase } from '../../facts/git/landing.js';
import { readSiblings } from '../../facts/specs/siblings.js';
import {
  ACTIVE_DAYS,
  measureProgress,
  type Progress,
  workTasks,
} from '../../facts/work/progress.js';
import { commitsByPath } from '../../repo/commits-by-path.js';
import { indexPaths } from '../../repo/path-index.js';
import { type Reference, willCreate } from '../../repo/reference.js';
import { createResolver } from '../../repo/resolve.js';
import { hasSummary } from '../../spec/plan/plan.js';
import type { SpecDocument } from '../../spec/spec.js';

/** The progress of each costs a comparison of two whole trees. */
const MAX_MEASURED = 100;

/** A spec on base, placed among base's files. */
export interface WaitingSpec {
  document: SpecDocument;
  references: Reference[];
  /** Whether its work on this file still seems to lie ahead. */
  isAhead: (path: string) => Promise<boolean>;
}

/** The texts of base's specs, as the branch leaves them, but for those archived or summarised. */
export async function mergedSpecTexts({
  base,
  merged,
  reader,
}: Context): Promise<[string, string][]> {
  const paths = base.entries
    .keys()
    .filter((it) => reader.isSpec(it) && !reader.isArchived(it) && !hasSummary(it, merged.entries));
  return [...(await merged.read(paths))].map(([path, content]) => [path, textOf(content) ?? '']);
}

/** Many specs are carried out and never marked. Only boxes that someone keeps are believed over files. */
function isStillPlanned(
  path: string,
  { tasks }: SpecDocument,
  { state, documents, orders }: Progress,
  idleDays: number,
): boolean {
  if (tasks.some(({ ticked }) => ticked)) return state !== 'finished';
  const changed = orders.filter((order) => order.changed);
  if (state !== 'proposed' || changed.some((it) => it.path === path)) return false;
  const isFresh = idleDays < ACTIVE_DAYS && !changed.some((it) => willCreate(it.reference));
  return isFresh || workTasks(documents).length > 0;
}

/** Places the most recently edited of these documents, each with its feature. */
export async function waitingSpecs(
  context: Context,
  documents: SpecDocument[],
): Promise<WaitingSpec[]> {
  const { base, settings, now } = context;
  const isMany = documents.length > MAX_MEASURED;
  // Git's time grows with the square of the paths that it is given, so many go by their top folders.
  const paths = [
    ...new Set(documents.map(({ path }) => (isMany ? path.replace(/\/.*/, '') : path))),
  ];
  const edits = commitsByPath(await historyOfBase(context, { paths }));
  const editedAt = ({ path }: SpecDocument): number => Date.parse(edits.get(path)?.[0]?.date ?? '');
  const newest = documents.toSorted((a, b) => editedAt(b) - editedAt(a)).slice(0, MAX_MEASURED);
  if (isMany) {
    const why = `${documents.length} may name what this branch removes; the ${MAX_MEASURED} newest were read.`;
    context.skip(notRun('older merged specs', why));
  }
  const siblingsOf = await readSiblings(context, newest);
  const resolve = createResolver(base, settings);
  return newest.map((document) => {
    const siblings = siblingsOf.get(document.path) ?? [];
    const referencesOf = (part: SpecDocument): Reference[] => resolve(part, { siblings });
    const landing = edits.get(document.path)?.at(-1);
    const progress = lazy(async () => {
      // A plan may be committed after the files that it creates.
      const created = [document, ...siblings].flatMap(referencesOf).filter(willCreate);
      const changes = indexPaths(
        new Set([
          ...created.flatMap(({ path }) => path ?? []),
          ...(landing ? await changedSince(context, landing) : []),
        ]),
      );
      return measureProgress(context, { document, siblings }, referencesOf, changes);
    });
    const idleDays = (now.getTime() - editedAt(document)) / DAY_MS;
    const isAhead = async (path: string): Promise<boolean> =>
      isStillPlanned(path, document, await progress(), idleDays);
    return { document, references: referencesOf(document), isAhead };
  });
}
