import picomatch from 'picomatch';
import { lazy } from './once.js';

export type PathTest = (path: string) => boolean;

/** Matches a path that a glob includes and no `!glob` excludes. A trailing slash means a folder. */
export function matchGlobs(globs: readonly string[], options: { nocase?: boolean } = {}): PathTest {
  const whole = globs.map((glob) => glob.replace(/\/$/, '/**'));
  // Given both kinds in one list, picomatch matches whatever a negation does not exclude.
  const included = whole.filter((glob) => !glob.startsWith('!'));
  const ignore = whole.filter((glob) => glob.startsWith('!')).map((glob) => glob.slice(1));
  // Most runs need only a few of the default globs.
  const matcher = lazy(() => picomatch(included, { dot: true, ignore, ...options }));
  // A second argument, such as the index from `filter`, would make it return an object.
  return (path) => matcher()(path);
}
