import { posix } from 'node:path';
import { isCredentials } from '../core/file-kinds.js';
import { MAX_FILE_BYTES } from '../core/limits.js';
import { lazy } from '../core/once.js';
import {
  type FileChange,
  type FileContent,
  type Repository,
  type Snapshot,
  textOf,
  type TreeEntry,
  type WorkingTree,
} from '../core/ports/repository.js';
import { indexPaths } from './path-index.js';

export interface FileAt {
  path: string;
  entry: TreeEntry | null | undefined;
}

export interface Store {
  repository: Repository;
  workingTree?: WorkingTree;
}

function isWithheld({ path, entry }: FileAt): boolean {
  return entry?.kind === 'submodule' || isCredentials(path);
}

/** Reads files of any commits in one batch, in order. A symlink reads as its target's name. */
export async function readEntries(
  { repository, workingTree }: Store,
  files: readonly FileAt[],
  maxBytes = MAX_FILE_BYTES,
): Promise<(FileContent | undefined)[]> {
  const readable = files.filter((file) => !isWithheld(file));
  const ids = readable.flatMap(({ entry }) => entry?.id ?? []);
  const uncommitted = readable.filter(({ entry }) => entry?.id === null).map(({ path }) => path);
  const blobs = await repository.blobs(ids, maxBytes);
  const onDisk = await workingTree?.read(uncommitted, maxBytes);
  return files.map((file) => {
    if (!file.entry) return undefined;
    if (isWithheld(file)) return { kind: 'withheld' };
    return file.entry.id === null ? onDisk?.get(file.path) : blobs.get(file.entry.id);
  });
}

/** Reads several versions of each of several files in one batch, and keeps them grouped. */
export async function readGroups(
  store: Store,
  groups: readonly FileAt[][],
): Promise<(FileContent | undefined)[][]> {
  const contents = (await readEntries(store, groups.flat())).values();
  return groups.map((group) => group.map(() => contents.next().value));
}

function snapshotOf(store: Store, entries: Snapshot['entries']): Snapshot {
  const at = (path: string): FileAt => ({ path, entry: entries.get(path) });

  /** Follows one link, and only to a file of this snapshot. */
  const follow = (link: string, content: FileContent | undefined): FileAt => {
    const name = textOf(content) ?? '/';
    const target = at(posix.isAbsolute(name) ? name : posix.join(posix.dirname(link), name));
    return target.entry?.kind === 'file' ? target : { path: link, entry: null };
  };

  return {
    entries,
    index: indexPaths(entries),
    async read(paths, maxBytes) {
      const present = [...new Set(paths)].filter((path) => entries.has(path));
      const links = present.filter((path) => entries.get(path)?.kind === 'symlink');
      const names = await readEntries(store, links.map(at));
      const targets = new Map(links.map((link, index) => [link, follow(link, names[index])]));
      const files = present.map((path) => targets.get(path) ?? at(path));
      const contents = await readEntries(store, files, maxBytes);
      return new Map(present.map((path, index) => [path, contents[index] ?? { kind: 'withheld' }]));
    },
  };
}

export async function snapshotAt(repository: Repository, commit: string): Promise<Snapshot> {
  return snapshotOf({ repository }, await repository.tree(commit));
}

/** Base's files with the branch's changes on top. A real merge would write objects. */
export function overlay(store: Store, base: Snapshot, changes: readonly FileChange[]): Snapshot {
  const below = base.entries;
  const above = new Map<string, TreeEntry | undefined>(
    changes.map(({ oldPath }) => [oldPath, undefined]),
  );
  for (const { path, after } of changes) if (after) above.set(path, after);
  const get = (path: string): TreeEntry | undefined =>
    above.has(path) ? above.get(path) : below.get(path);
  const added = [...above.keys()].filter((path) => get(path) && !below.has(path));
  const removed = new Set([...above.keys()].filter((path) => !get(path) && below.has(path)));
  const kept = (): readonly string[] =>
    removed.size > 0 ? below.keys().filter((path) => !removed.has(path)) : below.keys();
  return snapshotOf(store, {
    size: below.size + added.length - removed.size,
    has: (path) => (above.has(path) ? above.get(path) !== undefined : below.has(path)),
    get,
    keys: lazy(() => kept().concat(added)),
  });
}
