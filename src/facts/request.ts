import type { DocType, Settings } from '../config/settings.js';
import type { Grammars } from '../core/ports/grammars.js';
import type { Repository, Revision, WorkingTree } from '../core/ports/repository.js';
import type { Runner } from '../core/ports/runner.js';
import type { Redact } from '../core/redaction.js';
import type { OpenPlan } from './open-plans.js';
import type { RememberedFacts } from './remembered.js';

export const STAGES = ['full', 'delta', 'quick'] as const;
export type Stage = (typeof STAGES)[number];

/** A spec that the repository does not hold in this form. */
export interface DraftSpec {
  path: string;
  text: string;
}

export interface CheckRequest {
  settings: Settings;
  /** `--config` or the input `config`, relative to the repository's root. */
  configPath?: string;
  repository: Repository;
  base: Revision;
  /** In a stack, the tip of the layer below. What it adds to `base`, the trunk, is not the branch's work. */
  below?: Revision;
  /** `name` is `HEAD` when detached. */
  head: Revision;
  /** With it, uncommitted edits count, and `runner` runs there and not on base. */
  workingTree?: WorkingTree;
  /** Without it, no command runs. */
  runner?: Runner;
  /** Whether a debug spec's `repro` may run. If not, the memo's results are carried. */
  mayReproduce?: boolean;
  grammars: Grammars;
  redact: Redact;
  now: Date;
  memo?: RememberedFacts;
  /** Checks these files, whatever they are, and not the specs that the branch changes. */
  specs?: string[];
  /** Checks these texts as new specs of the branch, and not the ones that it changes. */
  drafts?: DraftSpec[];
  docType?: DocType;
  /** A commit: the anchor of every spec. */
  since?: string;
  stage?: Stage;
  /** The pull request's description, for its `Spec:` lines. */
  description?: string;
  /** What the other open pull requests plan. Asked for only when there is a spec. */
  openPlans?: () => Promise<OpenPlan[]>;
}
