import type {
  Commit,
  CommitWithChanges,
  FileChange,
  Revision,
} from '../../core/ports/repository.js';

/** Where the branch stands against base. */
export interface Position {
  base: Revision;
  /** `name` is `HEAD` when detached. */
  head: Revision;
  /** The newest of `mergeBases`, to show. Compare against all of them. */
  mergeBase: string;
  mergeBases: string[];
  mergeBaseDate: string;
  ahead: number;
  behind: number;
  /** Base's last ten commits. */
  recentCommits: Commit[];
  /** The branch's own commits, newest first. */
  branchHistory: CommitWithChanges[];
  /** From the merge base to the head, or to the working tree. */
  branchChanges: FileChange[];
  /** What the layers below the branch in a stack add to base. The two fields above leave it out. */
  below?: { commit: string; history: CommitWithChanges[]; changes: FileChange[] };
  /** Null when only git objects are read. */
  workingTree: { detached: boolean; uncommitted: string[] } | null;
}

/** A clone knows `main` as `origin/main`. */
export function branchName(revision: string): string {
  return revision.replace(/^origin\//, '');
}
