import { groupByEach } from '../core/group.js';
import type { CommitWithChanges } from '../core/ports/repository.js';

/** For each path, the commits that touch it, in the order given. */
export function commitsByPath(
  history: readonly CommitWithChanges[],
): Map<string, CommitWithChanges[]> {
  return groupByEach(history, ({ changes }) => changes.map(({ path }) => path));
}
