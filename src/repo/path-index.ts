import { groupBy } from '../core/group.js';
import { lazy, once } from '../core/once.js';
import {
  BEYOND_ASCII,
  endsIn,
  extensionOf,
  fileNameOf,
  folderOf,
  withPlainHyphens,
} from '../core/paths.js';
import { spellerOf } from '../core/spelling.js';

/** Answers questions about a set of paths. */
export interface PathIndex {
  size: number;
  /** The path as the repository spells it. */
  exact(path: string): string | undefined;
  /** The paths that end in these whole segments. */
  endingIn(suffix: string): readonly string[];
  /** As `endingIn`, but in any letter case. */
  inAnyCase(suffix: string): readonly string[];
  /** Whether some folder's path ends in these whole segments. */
  hasFolder(suffix: string): boolean;
  foldersEndingIn(suffix: string): readonly string[];
  hasRootFolder(name: string): boolean;
  /** The files directly in a folder, given with its closing slash. */
  filesIn(folder: string): readonly string[];
  /** The one name in a path's folder that its own could be a slip for. */
  nearName(path: string): string | null;
  hasExtension(extension: string): boolean;
}

/** One spelling for a name that macOS saves decomposed and an editor composed, and for any hyphen. */
function composed(path: string): string {
  return BEYOND_ASCII.test(path) ? withPlainHyphens(path.normalize('NFC')) : path;
}

/** What a name looks like in a spec that was saved as Windows-1252. */
function garbled(path: string): string {
  return BEYOND_ASCII.test(path) ? composed(path).replace(/[^ -~]/g, '\uFFFD') : path;
}

function keyOf(path: string): string {
  return garbled(fileNameOf(path)).toLowerCase();
}

/** The length of `keyOf`, without making the name. */
function nameLength(path: string): number {
  return BEYOND_ASCII.test(path) ? keyOf(path).length : path.length - path.lastIndexOf('/') - 1;
}

/** Every folder above these paths, without its closing slash. */
function foldersOf(paths: Iterable<string>): Set<string> {
  const all = new Set<string>();
  let last = '';
  for (const path of paths) {
    // Git lists a folder's files together.
    if (path.lastIndexOf('/') + 1 === last.length && path.startsWith(last)) continue;
    last = folderOf(path);
    let folder = last.slice(0, -1);
    while (folder !== '' && !all.has(folder)) {
      all.add(folder);
      folder = folderOf(folder).slice(0, -1);
    }
  }
  return all;
}

function nearNames(filesIn: PathIndex['filesIn']): PathIndex['nearName'] {
  const spellerIn = once((folder: string) => spellerOf(filesIn(folder).map(fileNameOf)));
  return (path) => spellerIn(folderOf(path))(fileNameOf(path));
}

/** Each table is built on the first question that needs it. */
export function indexPaths(paths: {
  size: number;
  has(path: string): boolean;
  keys(): Iterable<string>;
  startingWith?(prefix: string): readonly string[];
}): PathIndex {
  // A spec asks for few names, so only names of their lengths are put in a table.
  const byLength = lazy(() => groupBy(paths.keys(), nameLength));
  const byName = once((length: number) => groupBy(byLength().get(length) ?? [], keyOf));
  const foldersByName = lazy(() => groupBy(foldersOf(paths.keys()), fileNameOf));
  const extensions = lazy(() => new Set(Array.from(paths.keys(), keyOf).map(extensionOf)));
  const under = (folder: string): readonly string[] =>
    paths.startingWith?.(folder) ?? [...paths.keys()].filter((path) => path.startsWith(folder));
  const filesIn = once((folder: string) => under(folder).filter((it) => folderOf(it) === folder));
  const hasRootFolder = once((path: string) => under(`${path}/`).length > 0);
  const foldersEndingIn = once((suffix: string) =>
    (foldersByName().get(fileNameOf(suffix)) ?? []).filter((folder) => endsIn(folder, suffix)),
  );
  const named = (path: string): string[] => byName(nameLength(path)).get(keyOf(path)) ?? [];

  const matching = (written: string, matches: typeof endsIn): string[] => {
    const spell = written.includes('\uFFFD') ? garbled : composed;
    return named(written).filter((path) => matches(spell(path), spell(written)));
  };

  return {
    size: paths.size,
    exact(path) {
      if (paths.has(path)) return path;
      return BEYOND_ASCII.test(path) ? matching(path, (a, b) => a === b)[0] : undefined;
    },
    endingIn: once((suffix: string) => matching(suffix, endsIn)),
    inAnyCase: (suffix) =>
      named(suffix).filter((path) => endsIn(path.toLowerCase(), suffix.toLowerCase())),
    hasFolder: (suffix) => hasRootFolder(suffix) || foldersEndingIn(suffix).length > 0,
    foldersEndingIn,
    hasRootFolder,
    filesIn,
    nearName: nearNames(filesIn),
    hasExtension: (extension) => extensions().has(extension),
  };
}

/** An index of both sets, which share no path. It builds no table of its own. */
export function joinedIndex(one: PathIndex, other: PathIndex): PathIndex {
  const filesIn = (folder: string): string[] => [...one.filesIn(folder), ...other.filesIn(folder)];
  return {
    size: one.size + other.size,
    exact: (path) => one.exact(path) ?? other.exact(path),
    endingIn: once((suffix: string) => [...one.endingIn(suffix), ...other.endingIn(suffix)]),
    inAnyCase: (suffix) => [...one.inAnyCase(suffix), ...other.inAnyCase(suffix)],
    hasFolder: (suffix) => one.hasFolder(suffix) || other.hasFolder(suffix),
    foldersEndingIn: (suffix) => [
      ...new Set([...one.foldersEndingIn(suffix), ...other.foldersEndingIn(suffix)]),
    ],
    hasRootFolder: (path) => one.hasRootFolder(path) || other.hasRootFolder(path),
    filesIn: once(filesIn),
    nearName: nearNames(filesIn),
    hasExtension: (extension) => one.hasExtension(extension) || other.hasExtension(extension),
  };
}
