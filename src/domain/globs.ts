import picomatch from 'picomatch';

export type PathTest = (path: string) => boolean;

/** Matches a path that a glob includes and no `!glob` excludes. A trailing slash means a folder. */
export function matchGlobs(globs: readonly string[], options: { nocase?: boolean } = {}): PathTest {
  const compile = (list: string[]): PathTest =>
    picomatch(
      list.map((glob) => (glob.endsWith('/') ? `${glob}**` : glob)),
      { dot: true, ...options },
    );
  // Given both kinds at once, picomatch matches whatever a negation does not exclude.
  const included = compile(globs.filter((glob) => !glob.startsWith('!')));
  const excluded = compile(globs.filter((glob) => glob.startsWith('!')).map((g) => g.slice(1)));
  return (path) => included(path) && !excluded(path);
}
