import DataLoader from 'dataloader';
import { likeliestPath } from '../../repo/suggestions.js';
import type { Sources } from '../sources.js';

export interface LikelyPath {
  path: string;
  isRenamed: boolean;
}

/** For an absent path: its name after a git rename, or the likeliest other. Git is asked in batches. */
export function suggestionsOf({
  repository,
  position,
  merged,
}: Sources): (path: string) => Promise<LikelyPath | undefined> {
  const renames = new DataLoader(
    async (paths: readonly string[]) => {
      const found = await repository.renamesOf(paths, (position.below ?? position.base).commit);
      return paths.map((path) => found.get(path));
    },
    { batchScheduleFn: setImmediate },
  );
  return async (absent) => {
    const renamed = await renames.load(absent);
    const isRenamed = renamed !== undefined && merged.entries.has(renamed);
    const path = isRenamed ? renamed : likeliestPath(absent, merged.index);
    return path === undefined ? undefined : { path, isRenamed };
  };
}
