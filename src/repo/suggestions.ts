import { fileNameOf, folderOf } from '../core/paths.js';
import { nearSpelling } from '../core/spelling.js';
import type { Sources } from '../engine/sources.js';

/** `sesion.ts` is a slip for `session.ts`. `a.ts` is none for `b.ts`, nor `002.sql` for `001.sql`. */
function misspelt(path: string, neighbours: readonly string[]): string | undefined {
  const name = fileNameOf(path);
  const near = nearSpelling(name, neighbours.map(fileNameOf));
  const withoutDigits = (text: string): string => text.replace(/\d/g, '');
  if (near === null || withoutDigits(near) === withoutDigits(name)) return undefined;
  const isShort = /^\w{1,2}\./.test(name) && name.charAt(0) !== near.charAt(0);
  return isShort ? undefined : folderOf(path) + near;
}

function only(paths: readonly string[]): string | undefined {
  return paths.length === 1 ? paths[0] : undefined;
}

/** For each absent path: its name after a git rename, the one file of its name, or the one near it. */
export async function suggestionsFor(
  { repository, position, merged }: Sources,
  paths: readonly string[],
): Promise<Map<string, string>> {
  const renames = await repository.renamesOf(paths, position.base.commit);
  const files = merged.index;
  const suggestions = new Map<string, string>();
  for (const path of new Set(paths)) {
    const renamed = renames.get(path);
    const suggestion =
      (renamed !== undefined && merged.entries.has(renamed) ? renamed : undefined) ??
      only(files.endingIn(fileNameOf(path))) ??
      misspelt(path, files.filesIn(folderOf(path)));
    if (suggestion !== undefined) suggestions.set(path, suggestion);
  }
  return suggestions;
}
