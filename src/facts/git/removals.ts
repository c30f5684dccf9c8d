import { RECENT_COMMITS } from '../../core/limits.js';
import type { Commit } from '../../core/ports/repository.js';
import { indexPaths, type PathIndex } from '../../repo/path-index.js';
import type { Sources } from '../sources.js';
import { historyOfBase } from './landing.js';

export type Removal = { path: string; commit: Commit } | undefined;

/** Gives the recent commit of base that deleted or renamed a file. */
export async function recentRemovals(sources: Sources): Promise<(path: string) => Removal> {
  const history = await historyOfBase(sources, { limit: RECENT_COMMITS });
  const removals = new Map<string, Commit>();
  for (const { changes, ...commit } of history.toReversed()) {
    for (const { status, path } of changes) if (status === 'D') removals.set(path, commit);
  }
  const removed = indexPaths(removals);
  return (sought) => {
    const path = removed.exact(sought) ?? removed.endingIn(sought).at(-1);
    const commit = removals.get(path ?? '');
    return path === undefined || !commit ? undefined : { path, commit };
  };
}

/** The files that base has lost since the branch left it, and those that the branch has or had. */
export async function formerPaths({ repository, position }: Sources): Promise<PathIndex> {
  const onBase = await repository.diff(position.mergeBases, position.base.commit);
  const removed = [...onBase, ...position.branchChanges].filter(({ status }) =>
    'DR'.includes(status),
  );
  // What the branch made and took away again shows only in its history.
  const passing = position.branchHistory
    .flatMap(({ parents, changes }) => (parents.length === 1 ? changes : []))
    .filter(({ status }) => status === 'A');
  return indexPaths(new Set([...removed, ...passing].map(({ oldPath }) => oldPath)));
}
