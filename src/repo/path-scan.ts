import { folderOf } from '../core/paths.js';

const SLASH = 47;
const BUCKETS = 1 << 16;

/** Positions of paths that lie in one folder. */
interface Run {
  from: number;
  to: number;
}

export interface PathScan {
  /** With their closing slash. */
  folders: Pick<ReadonlyMap<string, unknown>, 'has' | 'keys'>;
  filesIn(folder: string): string[];
  /** Every path with the same file name as this one, and perhaps a few more. */
  maybeNamedLike(path: string): string[];
}

/** Hashes the name where it stands. Cutting it out of 100,000 paths takes several times as long. */
function readName(path: string): { bucket: number; start: number } {
  let hash = 0;
  let start = path.length;
  for (let code; start > 0 && (code = path.charCodeAt(start - 1)) !== SLASH; start--) {
    hash = (Math.imul(hash, 31) + code) | 0;
  }
  return { bucket: hash & (BUCKETS - 1), start };
}

/** One pass with no table entry for a file: the paths of a bucket are chained by position. */
export function scanPaths(paths: readonly string[]): PathScan {
  const lastOfBucket = new Int32Array(BUCKETS).fill(-1);
  const earlier = new Int32Array(paths.length);
  const runs = new Map<string, Run[]>();
  const runsOf = (folder: string): Run[] => {
    let known = runs.get(folder);
    if (!known) {
      runs.set(folder, (known = []));
      const parent = folderOf(folder.slice(0, -1));
      if (parent && !runs.has(parent)) runsOf(parent);
    }
    return known;
  };
  let folder: string | undefined;
  let run = { from: 0, to: 0 };
  paths.forEach((path, position) => {
    const { bucket, start } = readName(path);
    earlier[position] = lastOfBucket[bucket] ?? -1;
    lastOfBucket[bucket] = position;
    // Git lists a folder's files together, so most paths need no look-up.
    if (start !== folder?.length || path.slice(0, start) !== folder) {
      folder = path.slice(0, start);
      run = { from: position, to: position };
      runsOf(folder).push(run);
    }
    run.to++;
  });
  return {
    folders: runs,
    filesIn: (name) => (runs.get(name) ?? []).flatMap(({ from, to }) => paths.slice(from, to)),
    maybeNamedLike(path) {
      const found: string[] = [];
      for (let at = lastOfBucket[readName(path).bucket] ?? -1; at >= 0; at = earlier[at] ?? -1) {
        found.push(paths[at] ?? '');
      }
      return found.reverse();
    },
  };
}
