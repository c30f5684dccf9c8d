import { isSource } from '../../core/file-kinds.js';
import type { Reference } from '../../repo/reference.js';
import type { Commit, FileChange } from '../../core/ports/repository.js';

export interface OpenPullRequest {
  number: number;
  url: string;
  /** Its head commit, which the repository must hold. */
  head: string;
}

/** The files that a spec of an open pull request plans to change. */
export interface OpenPlan {
  pullRequest: OpenPullRequest;
  spec: string;
  paths: string[];
}

/** A planned file that changed on base after the followed spec was last touched. */
export interface OutdatedFile {
  spec: string;
  reference: Reference;
  change: FileChange;
  commits: Commit[];
}

/** A file of a task that the branch ticks. */
export interface TickedFile {
  spec: string;
  reference: Reference;
  path: string;
  /** By the branch, or on base since the spec landed. */
  touched: boolean;
}

/** A file that the branch takes away from an unfinished spec on base. */
export interface Invalidation {
  spec: string;
  reference: Reference;
  change: FileChange;
}

export interface Lifecycle {
  outdated: OutdatedFile[];
  ticked: TickedFile[];
  invalidations: Invalidation[];
  openPlans: OpenPlan[];
}

/** The source file that a line still plans to change, if it plans to. */
export function plannedPath({ meant, intent, ticked }: Reference): string | null {
  return meant !== null && intent !== 'mention' && !ticked && isSource(meant) ? meant : null;
}
