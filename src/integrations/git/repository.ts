import { RECENT_COMMITS } from '../../core/limits.js';
import { once } from '../../core/once.js';
import type { FileChange, HistoryQuery, Repository } from '../../core/ports/repository.js';
import { openBatch } from './batch.js';
import { combineDiffs } from './criss-cross.js';
import { changesOf, DIFF_TREE, listCommits } from './history.js';
import { findCommit, readBlobs } from './objects.js';
import { parseTree } from './output.js';
import { type Git, lineOrNull } from './run.js';

/** The blobs that git compares when it looks for renames. */
function renameCandidates(changes: FileChange[]): string[] {
  return changes.flatMap(({ before, after }) => {
    const only = before && after ? null : (before ?? after);
    return only?.id && only.kind !== 'submodule' ? [only.id] : [];
  });
}

/** The same whatever the order of its keys. */
function nameOf([query]: [HistoryQuery]): string {
  return JSON.stringify(query, Object.keys(query).sort());
}

/**
 * Only plumbing commands are used, since those ignore the user's diff, log and colour settings.
 * In a blobless clone, `prefetch` gets many blobs in one fetch, where git would fetch each alone.
 */
export function openRepository(
  git: Git,
  prefetch?: (ids: readonly string[]) => Promise<void>,
): Repository {
  const text = async (...args: string[]): Promise<string> => (await git(args)).toString();
  const batches = {
    headers: openBatch(git, ['cat-file', '--batch-check']),
    contents: openBatch(git, ['cat-file', '--batch']),
    changes: openBatch(git, [...DIFF_TREE, '--no-renames']),
    renames: openBatch(git, [...DIFF_TREE, '--find-renames']),
  };
  const log = once((query: HistoryQuery) => listCommits(git, query), nameOf);
  const history = once(async (query: HistoryQuery) => {
    const commits = await log(query);
    const compared = query.paths ? commits : commits.filter(({ parents }) => parents.length > 0);
    const changesIn = await changesOf(batches.changes, compared);
    return commits.map((commit) => ({ changes: changesIn(commit.hash), ...commit }));
  }, nameOf);

  const mergeBases = once(async (one: string, other: string) => {
    const lines = await lineOrNull(git(['merge-base', '--all', one, other]));
    return lines?.split('\n') ?? [];
  });
  const diff = once(async (from: string, to: string, renames?: 'without-renames') => {
    if (from === to) return [];
    const batch = renames ? batches.changes : batches.renames;
    return (await changesOf(batch, [{ hash: to, parents: [from] }]))(to);
  });

  // A sweep asks for one base's tree again and again; keeping every tree would cost too much memory.
  let last: { commit: string; tree: ReturnType<Repository['tree']> } | undefined;

  return {
    log,
    history,
    commitOf: (revision) => findCommit(batches.headers, revision),
    mergeBases,
    mergeBase: async (one, other) => (await mergeBases(one, other))[0] ?? null,
    isShallow: async () => (await text('rev-parse', '--is-shallow-repository')).trim() === 'true',
    distance: once(async (base: string, head: string) => {
      const counts = await text('rev-list', '--left-right', '--count', `${base}...${head}`);
      const [behind = 0, ahead = 0] = counts.split('\t').map(Number);
      return { ahead, behind };
    }),
    tree(commit) {
      if (last?.commit !== commit) {
        last = { commit, tree: text('ls-tree', '-r', '-z', '--full-tree', commit).then(parseTree) };
      }
      return last.tree;
    },
    async diff(from, to, renames) {
      const diffs = await Promise.all([from].flat().map((commit) => diff(commit, to, renames)));
      if (diffs.length < 2) return diffs[0] ?? [];
      return combineDiffs(diffs, await history({ to, since: from }));
    },
    async renamesOf(paths, commit) {
      if (paths.length === 0) return new Map();
      const recent = await history({ to: commit, mainline: true, limit: RECENT_COMMITS });
      const wanted = new Set(paths);
      const removals = recent.filter(({ changes }) =>
        changes.some(({ status, path }) => status === 'D' && wanted.has(path)),
      );
      await prefetch?.(removals.flatMap(({ changes }) => renameCandidates(changes)));
      const movesIn = await changesOf(batches.renames, removals);
      return new Map(
        removals
          .toReversed()
          .flatMap(({ hash }) => movesIn(hash))
          .filter(({ status, oldPath }) => status === 'R' && wanted.has(oldPath))
          .map(({ oldPath, path }) => [oldPath, path]),
      );
    },
    async blobs(ids, maxBytes) {
      await prefetch?.(ids);
      return readBlobs(batches, [...new Set(ids)], maxBytes);
    },
    release() {
      for (const batch of Object.values(batches)) batch.close();
    },
  };
}
