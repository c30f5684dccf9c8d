import { groupBy } from '../../domain/group.js';
import { once } from '../../domain/once.js';

/** Answers questions about a set of paths. Each table is built on the first question that needs it. */
export interface PathIndex {
  size: number;
  /** The path as the repository spells it. */
  exact(path: string): string | undefined;
  /** The paths that end in these whole segments. */
  endingIn(suffix: string): readonly string[];
  /** Whether some folder's path ends in these whole segments. */
  hasFolder(suffix: string): boolean;
  hasRootFolder(name: string): boolean;
  /** The files directly in a folder, given with its closing slash. */
  filesIn(folder: string): readonly string[];
  hasExtension(extension: string): boolean;
}

export function nameOf(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1);
}

/** With its closing slash; empty at the root. */
export function folderOf(path: string): string {
  return path.slice(0, path.lastIndexOf('/') + 1);
}

/** `a/b/c.ts` gives the root, `a/` and `a/b/`. */
export function foldersAbove(path: string): string[] {
  return ['', ...Array.from(path.matchAll(/\//g), (slash) => path.slice(0, slash.index + 1))];
}

export function extensionOf(path: string): string {
  return path.slice(path.lastIndexOf('.') + 1).toLowerCase();
}

const SLASH = 47;
const BUCKETS = 8191;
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

export function indexPaths(paths: Pick<ReadonlySet<string>, 'has' | 'keys' | 'size'>): PathIndex {
  const byBucket = once(() => groupBy(paths.keys(), bucketOf));
  const byFolder = once(() => groupByFolder(paths.keys()));
  const accented = once(() => [...paths.keys()].filter((path) => BEYOND_ASCII.test(path)));
  const accentedByName = once(() => groupBy(accented(), (path) => garbled(nameOf(path))));
  const foldersByName = once(() => {
    const folders = new Set([...byFolder().keys()].flatMap(foldersAbove));
    return groupBy(
      [...folders].filter(Boolean).map((folder) => folder.slice(0, -1)),
      nameOf,
    );
  });
  const extensions = once(() => new Set(Array.from(paths.keys(), extensionOf)));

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
      return (byBucket().get(bucketOf(suffix)) ?? []).filter((path) => endsIn(path, suffix));
    }),
    hasFolder: once((suffix: string) =>
      (foldersByName().get(nameOf(suffix)) ?? []).some((folder) => endsIn(folder, suffix)),
    ),
    hasRootFolder: once((name: string) => foldersByName().get(name)?.includes(name) === true),
    filesIn: (folder) => byFolder().get(folder) ?? [],
    hasExtension: (extension) => extensions().has(extension),
  };
}

/** A hash of the file's name. Cutting the name out of 100,000 paths takes several times as long. */
function bucketOf(path: string): number {
  let hash = 0;
  for (let at = path.length - 1; at >= 0 && path.charCodeAt(at) !== SLASH; at--) {
    hash = (hash * 31 + path.charCodeAt(at)) % BUCKETS;
  }
  return hash;
}

/** Git lists a folder's files together, so most paths need no look-up. */
function groupByFolder(paths: Iterable<string>): Map<string, string[]> {
  let folder = '';
  return groupBy(paths, (path) => {
    const isSame = path.lastIndexOf('/') + 1 === folder.length && path.startsWith(folder);
    return isSame ? folder : (folder = folderOf(path));
  });
}
