import { lazy } from '../../core/once.js';
import { BEYOND_ASCII } from '../../core/paths.js';
import type { Commit, FileChange, Tree, TreeEntry } from '../../core/ports/repository.js';

/** The `--format` that `parseCommits` reads. No field can hold a NUL. */
export const COMMIT_FORMAT = '%x00%H%x00%P%x00%an%x00%cI%x00%s%x00%b%x00';
const COMMIT_RECORD = /\0(\w+)\0([^\0]*)\0([^\0]*)\0([^\0]*)\0([^\0]*)\0([^\0]*)\0/g;

const AFTER_ALL_NAMES = '\uFFFF';

function kindOf(mode: string): TreeEntry['kind'] {
  if (mode === '120000') return 'symlink';
  return mode === '160000' ? 'submodule' : 'file';
}

function entryOf(mode: string, id: string): TreeEntry | null {
  if (mode === '000000') return null;
  return { kind: kindOf(mode), id: /^0+$/.test(id) ? null : id };
}

/** Where the path stands, or would stand. */
function positionIn(sorted: readonly string[], path: string): number {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((sorted[middle] ?? '') < path) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Reads `ls-tree -r -z`. Git has sorted the paths, so a lookup is a binary search. */
export function parseTree(output: string): Tree {
  const paths: string[] = [];
  const starts: number[] = [];
  for (let start = 0, end; (end = output.indexOf('\0', start)) >= 0; start = end + 1) {
    paths.push(output.slice(output.indexOf('\t', start) + 1, end));
    starts.push(start);
  }
  // Git sorts by bytes, which matches JavaScript's order only for ASCII.
  const positions = lazy(() => new Map(paths.map((path, position) => [path, position])));
  const find = (path: string): number => {
    const position = BEYOND_ASCII.test(path) ? positions().get(path) : positionIn(paths, path);
    return position !== undefined && paths[position] === path ? position : -1;
  };
  return {
    size: paths.length,
    keys: () => paths,
    startingWith: (prefix) =>
      BEYOND_ASCII.test(prefix)
        ? paths.filter((path) => path.startsWith(prefix))
        : paths.slice(positionIn(paths, prefix), positionIn(paths, prefix + AFTER_ALL_NAMES)),
    has: (path) => find(path) >= 0,
    get(path) {
      const start = starts[find(path)];
      if (start === undefined) return undefined;
      const [mode = '', , id = ''] = output.slice(start, output.indexOf('\t', start)).split(' ');
      return { kind: kindOf(mode), id };
    },
  };
}

/** Reads `--raw -z` output, grouped by the commit lines of `diff-tree --stdin`, or under ''. */
export function parseChanges(output: string): Map<string, FileChange[]> {
  let changes: FileChange[] = [];
  const byCommit = new Map([['', changes]]);
  const fields = output.split('\0').slice(0, -1).reverse();
  for (let field; (field = fields.pop()) !== undefined;) {
    if (!field.startsWith(':')) {
      byCommit.set(field, (changes = []));
      continue;
    }
    const [oldMode = '', mode = '', oldId = '', id = '', score = ''] = field.slice(1).split(' ');
    const status = (['A', 'D', 'R'] as const).find((letter) => score.startsWith(letter)) ?? 'M';
    const oldPath = fields.pop() ?? '';
    const path = status === 'R' ? (fields.pop() ?? '') : oldPath;
    changes.push({
      status,
      path,
      oldPath,
      before: entryOf(oldMode, oldId),
      after: entryOf(mode, id),
    });
  }
  return byCommit;
}

export function parseCommits(output: string): Commit[] {
  return [...output.matchAll(COMMIT_RECORD)].map(
    ([, hash = '', parents = '', author = '', date = '', subject = '', body = '']) => ({
      hash,
      parents: parents.split(' ').filter(Boolean),
      author,
      date,
      subject,
      body,
    }),
  );
}

/** Reads `cat-file --batch`. */
export function parseBlobs(output: Buffer): Map<string, Buffer> {
  const blobs = new Map<string, Buffer>();
  for (let start = 0, end; (end = output.indexOf('\n', start)) >= 0;) {
    const [id = '', , size] = output.toString('latin1', start, end).split(' ');
    blobs.set(id, output.subarray(end + 1, end + 1 + Number(size)));
    start = end + Number(size) + 2;
  }
  return blobs;
}
