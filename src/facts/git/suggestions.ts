import { fileNameOf } from '../../core/paths.js';
import { nearPath, only } from '../../repo/suggestions.js';
import type { Sources } from '../sources.js';

/** For each absent path: its name after a git rename, the one file of its name, or the one near it. */
export async function suggestionsFor(
  { repository, position, merged }: Sources,
  paths: readonly string[],
): Promise<Map<string, { path: string; isRenamed: boolean }>> {
  const renames = await repository.renamesOf(paths, (position.below ?? position.base).commit);
  const files = merged.index;
  const suggestions = new Map<string, { path: string; isRenamed: boolean }>();
  for (const path of new Set(paths)) {
    const renamed = renames.get(path);
    const suggestion =
      (renamed !== undefined && merged.entries.has(renamed) ? renamed : undefined) ??
      nearPath(path, files) ??
      only(files.endingIn(fileNameOf(path))) ??
      only(files.inAnyCase(path));
    if (suggestion !== undefined)
      suggestions.set(path, { path: suggestion, isRenamed: suggestion === renamed });
  }
  return suggestions;
}
