export interface TreeEntry {
  kind: 'file' | 'symlink' | 'submodule';
  /** The git object; null for a file that only the working tree has in this form. */
  id: string | null;
}

/** Entries by path. Filling a `Map` would slow down the check of a large repository (docs/speed.md). */
export interface Tree {
  size: number;
  has(path: string): boolean;
  get(path: string): TreeEntry | undefined;
  keys(): readonly string[];
  /** The paths that start so, without a pass over all the others. */
  startingWith(prefix: string): readonly string[];
}

export interface FileChange {
  status: 'A' | 'M' | 'D' | 'R';
  /** The path after the change; for a deletion, the path that is gone. */
  path: string;
  /** The path before the change; it differs only for a rename. */
  oldPath: string;
  before: TreeEntry | null;
  after: TreeEntry | null;
}

/** A commit, and what the user calls it. */
export interface Revision {
  name: string;
  commit: string;
}

export interface Commit {
  hash: string;
  author: string;
  /** When it was committed, in ISO 8601. */
  date: string;
  subject: string;
  body: string;
  parents: string[];
}

export interface CommitWithChanges extends Commit {
  /** Against the first parent. A rename is a deletion and an addition. */
  changes: FileChange[];
}

export type FileContent =
  | { kind: 'text'; text: string; sha256: string }
  /** `withheld` is a credentials file, a submodule or a link that leaves the repository. */
  | { kind: 'binary' | 'too-large' | 'withheld' };

export interface HistoryQuery {
  to: string;
  /** Leaves out these commits and their ancestors. */
  since?: string | readonly string[];
  /** Only commits that touch these files or folders. A root commit lists its changes only if this is set. */
  paths?: readonly string[];
  limit?: number;
  /** Follows the first parent only, so that a merged pull request is one commit. */
  mainline?: boolean;
}

/** Git objects. A call may cost a process or a fetch, so ask for many things at once. */
export interface Repository {
  /** The commit that a revision names, or null. Safe for any text. */
  commitOf(revision: string): Promise<string | null>;
  /** Newest first. There are several after criss-cross merges, and none for unrelated histories. */
  mergeBases(one: string, other: string): Promise<string[]>;
  /** The newest of `mergeBases`. */
  mergeBase(one: string, other: string): Promise<string | null>;
  isShallow(): Promise<boolean>;
  distance(base: string, head: string): Promise<{ ahead: number; behind: number }>;
  tree(commit: string): Promise<Tree>;
  /**
   * Several commits in `from` count as if they were merged. Finding renames reads blobs, which in a
   * blobless clone costs a fetch.
   */
  diff(
    from: string | readonly string[],
    to: string,
    renames?: 'without-renames',
  ): Promise<FileChange[]>;
  /** Newest first. */
  log(query: HistoryQuery): Promise<Commit[]>;
  history(query: HistoryQuery): Promise<CommitWithChanges[]>;
  /** Today's names of those `paths` that the recent history of `commit` renamed. */
  renamesOf(paths: readonly string[], commit: string): Promise<Map<string, string>>;
  /** Contents by object id, without those that the clone lacks. Use `readEntries` or a `Snapshot`, which withhold credentials. */
  blobs(ids: readonly string[], maxBytes: number): Promise<Map<string, FileContent>>;
  /** Ends the git processes that are kept running. A later call starts them again. */
  release: () => void;
}

export interface WorkingTree {
  /** Adds the edits of tracked files to `committed`, the changes from `since` to `HEAD`. */
  withEdits(committed: FileChange[], since: string): Promise<FileChange[]>;
  /** Paths that differ from `HEAD`. */
  uncommitted(): Promise<{ tracked: string[]; untracked: string[] }>;
  isLink(path: string): boolean;
  /** A symlink reads as its target's name, as it does in git. Absent files are left out. */
  read(paths: readonly string[], maxBytes: number): Promise<Map<string, FileContent>>;
}

export function textOf(content: FileContent | undefined): string | undefined {
  return content?.kind === 'text' ? content.text : undefined;
}
