import picomatch from 'picomatch';
import { lazy } from './once.js';

export type PathTest = (path: string) => boolean;

/** What every match of a glob starts with. It spares compiling most globs. */
const FIXED_START = /^\.?[\w-]+(?:\/[\w-]+)*(?=\/[^|]*$)/;

function matchGlob(written: string, options: { nocase?: boolean }): PathTest {
  const glob = written.endsWith('/') ? `${written}**` : written;
  const start = FIXED_START.exec(glob)?.[0].toLowerCase() ?? '';
  const matcher = lazy(() => picomatch(glob, { dot: true, ...options }));
  return (path) => path.slice(0, start.length).toLowerCase() === start && matcher()(path);
}

/** Matches a path that a glob includes and no `!glob` excludes. A trailing slash means a folder. */
export function matchGlobs(globs: readonly string[], options: { nocase?: boolean } = {}): PathTest {
  const anyOf = (list: string[]): PathTest => {
    const tests = list.map((glob) => matchGlob(glob, options));
    return (path) => tests.some((test) => test(path));
  };
  // Given both kinds at once, picomatch matches whatever a negation does not exclude.
  const included = anyOf(globs.filter((glob) => !glob.startsWith('!')));
  const excluded = anyOf(globs.filter((glob) => glob.startsWith('!')).map((glob) => glob.slice(1)));
  return (path) => included(path) && !excluded(path);
}
