import { groupBy } from '../core/group.js';
import { lazy, once } from '../core/once.js';
import type { PathIndex } from './path-index-type.js';
import { scanPaths } from './path-scan.js';

export function nameOf(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1);
}

/** `a/b/c.ts` gives the root, `a/` and `a/b/`. */
export function foldersAbove(path: string): string[] {
  return ['', ...Array.from(path.matchAll(/\//g), (slash) => path.slice(0, slash.index + 1))];
}

export function extensionOf(path: string): string {
  return path.slice(path.lastIndexOf('.') + 1).toLowerCase();
}

const BEYOND_ASCII = /[^ -~]/;

/** One spelling for a name that macOS saves decomposed and an editor composed. */
function composed(path: string): string {
  return BEYOND_ASCII.test(path) ? path.normalize('NFC') : path;
}

/** What a name looks like in a spec that was saved as Windows-1252. */
function garbled(path: string): string {
  return composed(path).replace(/[^ -~]/g, '\uFFFD');
}

export function endsIn(path: string, suffix: string): boolean {
  return path === suffix || path.endsWith(`/${suffix}`);
}

/** Each table is built on the first question that needs it. */
export function indexPaths(paths: {
  size: number;
  has(path: string): boolean;
  keys(): Iterable<string>;
}): PathIndex {
  const scan = lazy(() => scanPaths([...paths.keys()]));
  const accented = lazy(() => [...paths.keys()].filter((path) => BEYOND_ASCII.test(path)));
  const accentedByName = lazy(() => groupBy(accented(), (path) => garbled(nameOf(path))));
  const foldersByName = lazy(() =>
    groupBy(
      [...scan().folders.keys()].flatMap((folder) => folder.slice(0, -1) || []),
      nameOf,
    ),
  );
  const hasRootFolder = (path: string): boolean => scan().folders.has(`${path}/`);
  const extensions = lazy(() => new Set(Array.from(paths.keys(), extensionOf)));

  const spelledAlike = (suffix: string, matches: typeof endsIn): string[] => {
    const spell = suffix.includes('\uFFFD') ? garbled : composed;
    const named = accentedByName().get(garbled(nameOf(suffix))) ?? [];
    return named.filter((path) => matches(spell(path), spell(suffix)));
  };

  return {
    size: paths.size,
    exact(path) {
      if (paths.has(path)) return path;
      return BEYOND_ASCII.test(path) ? spelledAlike(path, (a, b) => a === b)[0] : undefined;
    },
    endingIn: once((suffix: string) => {
      if (BEYOND_ASCII.test(suffix)) return spelledAlike(suffix, endsIn);
      return scan()
        .maybeNamedLike(suffix)
        .filter((path) => endsIn(path, suffix));
    }),
    hasFolder: once(
      (suffix: string) =>
        hasRootFolder(suffix) ||
        (foldersByName().get(nameOf(suffix)) ?? []).some((folder) => endsIn(folder, suffix)),
    ),
    hasRootFolder,
    filesIn: (folder) => scan().filesIn(folder),
    hasExtension: (extension) => extensions().has(extension),
  };
}
