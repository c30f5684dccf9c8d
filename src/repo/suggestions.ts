import { extensionOf, fileNameOf, folderOf } from '../core/paths.js';
import { nearSpelling } from '../core/spelling.js';
import type { PathIndex } from './path-index.js';

/** Extensions that people write for one another. */
const EXTENSION_GROUPS = [
  ['js', 'jsx', 'cjs', 'mjs', 'ts', 'tsx', 'cts', 'mts'],
  ['yml', 'yaml'],
];

function differsInDigits(one: string, other: string): boolean {
  return one.replace(/\d/g, '') === other.replace(/\d/g, '');
}

/** `sesion.ts` is a slip for `session.ts`. `002.sql` is none for `001.sql`. */
function misspelt(path: string, files: PathIndex): string | undefined {
  const name = fileNameOf(path);
  const near = files.nearName(path);
  return near === null || differsInDigits(near, name) ? undefined : folderOf(path) + near;
}

function only(paths: readonly string[]): string | undefined {
  return paths.length === 1 ? paths[0] : undefined;
}

/** The one file whose path differs only by a slip in a folder or in the name, or by its extension. */
export function nearPath(path: string, files: PathIndex): string | undefined {
  const neighbours = files.filesIn(folderOf(path));
  const extensions = EXTENSION_GROUPS.find((group) => group.includes(extensionOf(path))) ?? [];
  const twins = extensions.flatMap((it) => files.exact(path.replace(/\w+$/, it)) ?? []);
  const namesakes = neighbours.length > 0 ? [] : files.endingIn(fileNameOf(path));
  const folder = nearSpelling(path, namesakes);
  return (
    only(twins) ??
    misspelt(path, files) ??
    (folder !== null && !differsInDigits(folder, path) ? folder : undefined)
  );
}

/** What an absent path most likely means: one near it, or the one of its name. It may start in any folder. */
export function likeliestPath(path: string, files: PathIndex): string | undefined {
  return (
    nearPath(path, files) ??
    only(files.endingIn(fileNameOf(path))) ??
    only(files.inAnyCase(path)) ??
    misspeltInPackage(path, files)
  );
}

function misspeltInPackage(path: string, files: PathIndex): string | undefined {
  const folder = folderOf(path).slice(0, -1);
  // Every package has a `src`, but a longer path that is there from the root starts there.
  if (folder.includes('/') && files.hasRootFolder(folder)) return undefined;
  const nearIn = (place: string): string | [] =>
    misspelt(`${place}/${fileNameOf(path)}`, files) ?? [];
  const near = only(files.foldersEndingIn(folder).flatMap(nearIn));
  return near && folderOf(path) + fileNameOf(near);
}
