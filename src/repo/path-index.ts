import { groupBy } from '../core/group.js';
import { lazy, once } from '../core/once.js';
import { endsIn, extensionOf, fileNameOf, folderOf, lineageOf } from '../core/paths.js';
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
  hasRootFolder(name: string): boolean;
  /** The files directly in a folder, given with its closing slash. */
  filesIn(folder: string): readonly string[];
  /** The one name in a path's folder that its own could be a slip for. */
  nearName(path: string): string | null;
  hasExtension(extension: string): boolean;
}

const BEYOND_ASCII = /[^ -~]/;

/** One spelling for a name that macOS saves decomposed and an editor composed. */
function composed(path: string): string {
  return BEYOND_ASCII.test(path) ? path.normalize('NFC') : path;
}

/** What a name looks like in a spec that was saved as Windows-1252. */
function garbled(path: string): string {
  return BEYOND_ASCII.test(path) ? composed(path).replace(/[^ -~]/g, '\uFFFD') : path;
}

/** Each table is built on the first question that needs it. */
export function indexPaths(paths: {
  size: number;
  has(path: string): boolean;
  keys(): Iterable<string>;
}): PathIndex {
  const byName = lazy(() => groupBy(paths.keys(), (path) => garbled(fileNameOf(path))));
  const byLowerName = lazy(() => groupBy(paths.keys(), (path) => fileNameOf(path).toLowerCase()));
  const byFolder = lazy(() => groupBy(paths.keys(), folderOf));
  const folders = lazy(
    () => new Set([...byFolder().keys()].flatMap((it) => lineageOf(it.slice(0, -1)))),
  );
  const foldersByName = lazy(() => groupBy(folders(), fileNameOf));
  const extensions = lazy(() => new Set(Array.from(byName().keys(), extensionOf)));
  const spellerIn = once((folder: string) =>
    spellerOf((byFolder().get(folder) ?? []).map(fileNameOf)),
  );

  const matching = (written: string, matches: typeof endsIn): string[] => {
    const spell = written.includes('\uFFFD') ? garbled : composed;
    const named = byName().get(garbled(fileNameOf(written))) ?? [];
    return named.filter((path) => matches(spell(path), spell(written)));
  };

  return {
    size: paths.size,
    exact(path) {
      if (paths.has(path)) return path;
      return BEYOND_ASCII.test(path) ? matching(path, (a, b) => a === b)[0] : undefined;
    },
    endingIn: once((suffix: string) => matching(suffix, endsIn)),
    inAnyCase: (suffix) =>
      (byLowerName().get(fileNameOf(suffix).toLowerCase()) ?? []).filter((path) =>
        endsIn(path.toLowerCase(), suffix.toLowerCase()),
      ),
    hasFolder: once((suffix: string) =>
      (foldersByName().get(fileNameOf(suffix)) ?? []).some((folder) => endsIn(folder, suffix)),
    ),
    hasRootFolder: (path) => folders().has(path),
    filesIn: (folder) => byFolder().get(folder) ?? [],
    nearName: (path) => spellerIn(folderOf(path))(fileNameOf(path)),
    hasExtension: (extension) => extensions().has(extension),
  };
}
