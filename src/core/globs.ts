import picomatch from 'picomatch';
import { lazy } from './once.js';

export type PathTest = (path: string) => boolean;

/** The whole folder name that a glob starts with, after any `**`. A `|` could offer another. */
const FIRST_FOLDER = /^(?:\*\*\/)?(\.?\w[\w.-]*\/)[^|]*$/;

/** Compiling is most of a glob's cost, so it waits for a path that has the glob's first folder. */
function matchGlob(glob: string, options: { nocase?: boolean }): PathTest {
  const folder = FIRST_FOLDER.exec(glob)?.[1]?.toLowerCase() ?? '';
  const matcher = lazy(() => picomatch(glob, { dot: true, ...options }));
  // With the slash, `docs/**` still matches `docs`.
  return (path) => `${path.toLowerCase()}/`.includes(folder) && matcher()(path);
}

function matchAny(globs: readonly string[], options: { nocase?: boolean }): PathTest {
  const tests = globs.map((glob) => matchGlob(glob, options));
  return (path) => tests.some((test) => test(path));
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
