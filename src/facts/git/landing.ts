import { lineageOf } from '../../core/paths.js';
import type { CommitWithChanges, FileChange, HistoryQuery } from '../../core/ports/repository.js';
import type { Sources } from '../sources.js';

type Place = Pick<Sources, 'repository' | 'position'>;

/** Base's mainline, newest first. In a stack, the commits of the layers below count as its latest. */
export async function historyOfBase(
  { repository, position }: Place,
  query: Pick<HistoryQuery, 'paths' | 'limit'>,
): Promise<CommitWithChanges[]> {
  const wanted = query.paths && new Set(query.paths);
  const isWanted = ({ changes }: CommitWithChanges): boolean =>
    !wanted || changes.some(({ path }) => lineageOf(path).some((part) => wanted.has(part)));
  const below = position.below?.history.filter(({ parents }) => parents.length === 1) ?? [];
  const trunk = await repository.history({ ...query, to: position.base.commit, mainline: true });
  return [...below.filter(isWanted), ...trunk];
}

/** The files that base has changed since the commit that brought a spec, or along with it. */
export async function changedSince(
  { repository, position: { base, below } }: Place,
  landing: CommitWithChanges,
): Promise<Set<string>> {
  const upTo = (tip: string): Promise<FileChange[]> =>
    repository.diff(landing.hash, tip, 'without-renames');
  const later = below?.history.includes(landing)
    ? await upTo(below.commit)
    : [...(await upTo(base.commit)), ...(below?.changes ?? [])];
  // The first commit of a repository brings every file, which says nothing of the work.
  const alongside = landing.parents.length > 0 ? landing.changes : [];
  return new Set([...alongside, ...later].flatMap(({ path, oldPath }) => [path, oldPath]));
}
