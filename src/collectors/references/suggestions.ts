import { distance } from 'fastest-levenshtein';
import { groupBy } from '../../domain/group.js';
import type { Sources } from '../../domain/sources.js';
import { folderOf, nameOf } from './path-index.js';

/** `a.ts` is no misspelling of `b.ts`, while `sesion.ts` is one of `session.ts`. */
function isNearSpelling(name: string, other: string): boolean {
  const allowed = Math.min(2, Math.floor(name.replace(/(?<=.)\..*/, '').length / 2));
  if (Math.abs(name.length - other.length) > Math.max(1, allowed)) return false;
  const [one, two] = [name.toLowerCase(), other.toLowerCase()];
  const stem = (it: string): string => it.slice(0, it.lastIndexOf('.'));
  const withoutDigits = (it: string): string => it.replace(/\d/g, '');
  if (one === two || stem(one) === stem(two)) return true;
  return distance(one, two) <= allowed && withoutDigits(one) !== withoutDigits(two);
}

function only(paths: readonly string[] = []): string | undefined {
  return paths.length === 1 ? paths[0] : undefined;
}

/** For each absent path: its name after a git rename, the one file of its name, or the one near it. */
export async function suggestionsFor(
  { repository, position, merged }: Sources,
  paths: readonly string[],
): Promise<Map<string, string>> {
  const renames = await repository.renamesOf(paths, position.base.commit);
  const [names, folders] = [new Set(paths.map(nameOf)), new Set(paths.map(folderOf))];
  const near = [...merged.entries.keys()].filter(
    (it) => names.has(nameOf(it)) || folders.has(folderOf(it)),
  );
  const [byName, byFolder] = [groupBy(near, nameOf), groupBy(near, folderOf)];
  const suggestions = new Map<string, string>();
  for (const path of new Set(paths)) {
    const renamed = renames.get(path);
    const suggestion =
      (renamed !== undefined && merged.entries.has(renamed) ? renamed : undefined) ??
      only(byName.get(nameOf(path))) ??
      only(byFolder.get(folderOf(path))?.filter((it) => isNearSpelling(nameOf(path), nameOf(it))));
    if (suggestion !== undefined) suggestions.set(path, suggestion);
  }
  return suggestions;
}
