import { posix } from 'node:path';
import { InfraError } from '../core/errors.js';
import { isCredentials } from '../core/file-kinds.js';
import { MAX_FILE_BYTES } from '../core/limits.js';
import { lazy } from '../core/once.js';
import { lineageOf } from '../core/paths.js';
import {
  type FileChange,
  type FileContent,
  type Repository,
  textOf,
  type Tree,
  type TreeEntry,
  type WorkingTree,
} from '../core/ports/repository.js';
import { indexPaths, joinedIndex, type PathIndex } from './path-index.js';

/** The files of one state of the repository. */
export interface Snapshot {
  entries: Tree;
  index: PathIndex;
  /** Absent files are left out; `maxBytes` defaults to `MAX_FILE_BYTES`. */
  read(paths: readonly string[], maxBytes?: number): Promise<Map<string, FileContent>>;
  /** For a search of many files. One that the clone lacks is withheld, and is no error. */
  readAvailable(paths: readonly string[], maxBytes?: number): Promise<Map<string, FileContent>>;
  /** Undefined for a file that is absent, binary, too large or withheld. */
  text(path: string): Promise<string | undefined>;
  /** Where a path leads once its symbolic links are followed; null if they leave the repository. */
  realPath(path: string): Promise<string | null>;
}

/** Past this many, the links form a loop. */
const MAX_LINKS = 8;

export interface FileAt {
  path: string;
  entry: TreeEntry | null | undefined;
}

export interface FileStore {
  repository: Repository;
  workingTree?: WorkingTree;
  /** An object that the clone lacks reads as absent, and is no error. */
  isLenient?: boolean;
}

function isWithheld({ path, entry }: FileAt): boolean {
  return entry?.kind === 'submodule' || isCredentials(path);
}

/** Reads files of any commits in one batch, in order. A symlink reads as its target's name. */
export async function readEntries(
  { repository, workingTree, isLenient }: FileStore,
  files: readonly FileAt[],
  maxBytes = MAX_FILE_BYTES,
): Promise<(FileContent | undefined)[]> {
  const readable = files.filter((file) => !isWithheld(file));
  const ids = readable.flatMap(({ entry }) => entry?.id ?? []);
  const uncommitted = readable.filter(({ entry }) => entry?.id === null).map(({ path }) => path);
  const blobs = await repository.blobs(ids, maxBytes);
  const lacked = isLenient ? undefined : ids.find((id) => !blobs.has(id));
  if (lacked) throw new InfraError(`The clone lacks object ${lacked}. Fetch or clone again.`);
  const onDisk = await workingTree?.read(uncommitted, maxBytes);
  return files.map((file) => {
    if (!file.entry) return undefined;
    if (isWithheld(file)) return { kind: 'withheld' };
    return file.entry.id === null ? onDisk?.get(file.path) : blobs.get(file.entry.id);
  });
}

/** A changed file's texts. A side without the file is empty, and one that is no text undefined. */
export async function readChange(
  store: FileStore,
  { oldPath, path, before, after }: Omit<FileChange, 'status'>,
): Promise<[before: string | undefined, after: string | undefined]> {
  const [old, now] = await readEntries(store, [
    { path: oldPath, entry: before },
    { path, entry: after },
  ]);
  return [before ? textOf(old) : '', after ? textOf(now) : ''];
}

/** The symbolic link that a path is, or leads through. */
export function linkOn(entries: Tree, path: string): string | undefined {
  const parts = entries.has(path) ? [path] : lineageOf(path);
  return parts.find((part) => entries.get(part)?.kind === 'symlink');
}

function snapshotOf(store: FileStore, entries: Tree, index = indexPaths(entries)): Snapshot {
  const at = (path: string): FileAt => ({ path, entry: entries.get(path) });

  async function realPath(path: string, hops = 0): Promise<string | null> {
    const link = linkOn(entries, path);
    if (link === undefined) return path;
    const name = textOf((await readEntries(store, [at(link)]))[0]) ?? '/';
    const next = posix.join(posix.dirname(link), name, path.slice(link.length));
    const leaves = posix.isAbsolute(name) || next.startsWith('../');
    return leaves || hops === MAX_LINKS ? null : realPath(next, hops + 1);
  }

  const readFrom =
    (from: FileStore): Snapshot['read'] =>
    async (paths, maxBytes) => {
      const present = [...new Set(paths)].filter((path) => entries.has(path));
      const files = await Promise.all(
        present.map(async (path) => at((await realPath(path)) ?? '')),
      );
      const contents = await readEntries(from, files, maxBytes);
      return new Map(
        present.map((path, position) => [
          path,
          (!isCredentials(path) && contents[position]) || { kind: 'withheld' },
        ]),
      );
    };

  const read = readFrom(store);
  return {
    entries,
    index,
    read,
    readAvailable: readFrom({ ...store, isLenient: true }),
    text: async (path) => textOf((await read([path])).get(path)),
    realPath,
  };
}

export async function snapshotAt(repository: Repository, commit: string): Promise<Snapshot> {
  return snapshotOf({ repository }, await repository.tree(commit));
}

/** Base's files with the branch's changes on top. A real merge would write objects. */
export function overlay(
  store: FileStore,
  base: Snapshot,
  changes: readonly FileChange[],
): Snapshot {
  const below = base.entries;
  const above = new Map<string, TreeEntry | undefined>(
    changes.map(({ oldPath }) => [oldPath, undefined]),
  );
  for (const { path, after } of changes) if (after) above.set(path, after);
  const get = (path: string): TreeEntry | undefined =>
    above.has(path) ? above.get(path) : below.get(path);
  const added = [...above.keys()].filter((path) => get(path) && !below.has(path));
  const removed = new Set([...above.keys()].filter((path) => !get(path) && below.has(path)));
  const kept = (paths: readonly string[]): readonly string[] =>
    removed.size > 0 ? paths.filter((path) => !removed.has(path)) : paths;
  const entries: Tree = {
    size: below.size + added.length - removed.size,
    has: (path) => (above.has(path) ? above.get(path) !== undefined : below.has(path)),
    get,
    keys: lazy(() => kept(below.keys()).concat(added)),
    startingWith: (prefix) =>
      kept(below.startingWith(prefix)).concat(added.filter((path) => path.startsWith(prefix))),
  };
  const index =
    removed.size > 0 ? indexPaths(entries) : joinedIndex(base.index, indexPaths(new Set(added)));
  return snapshotOf(store, entries, index);
}
