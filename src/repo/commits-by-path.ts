import { groupBy } from '../core/group.js';
import type { CommitWithChanges } from '../core/ports/repository.js';

/** For each path, the commits that touch it, in the order given. */
export function commitsByPath(
  history: readonly CommitWithChanges[],
): Map<string, CommitWithChanges[]> {
  const touches = history.flatMap((commit) => commit.changes.map(({ path }) => ({ path, commit })));
  const groups = [...groupBy(touches, ({ path }) => path)];
  return new Map(groups.map(([path, group]) => [path, group.map(({ commit }) => commit)]));
}
