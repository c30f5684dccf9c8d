import picomatch from 'picomatch';
import { lazy } from './once.js';

export type PathTest = (path: string) => boolean;

/** The whole folder name that a glob starts with, after any `**`. A `|` could offer another. */
const FIRST_FOLDER = /^(?:\*\*\/)?(\.?\w[\w.-]*\/)[^|]*$/;

/** Compiling is most of a glob's cost, so each waits for a path that has its first folder. */
function matchAny(globs: readonly string[], options: { nocase?: boolean }): PathTest {
  const tests = globs.map((glob) => ({
    folder: FIRST_FOLDER.exec(glob)?.[1]?.toLowerCase() ?? '',
    matcher: lazy(() => picomatch(glob, { dot: true, ...options })),
  }));
  return (path) => {
    // With the slash, `docs/**` still matches `docs`.
    const folders = `${path.toLowerCase()}/`;
    return tests.some(({ folder, matcher }) => folders.includes(folder) && matcher()(path));
  };
}

/** Matches a path that a glob includes and no `!glob` excludes. A trailing slash means a folder. */
export function matchGlobs(globs: readonly string[], options: { nocase?: boolean } = {}): PathTest {
  const whole = globs.map((glob) => glob.replace(/\/$/, '/**'));
  // Given both kinds in one list, picomatch matches whatever a negation does not exclude.
  const included = whole.filter((glob) => !glob.startsWith('!'));
  const excluded = whole.filter((glob) => glob.startsWith('!')).map((glob) => glob.slice(1));
  const [includes, excludes] = [matchAny(included, options), matchAny(excluded, options)];
  return (path) => includes(path) && !excludes(path);
}
