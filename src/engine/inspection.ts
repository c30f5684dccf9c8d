import type { DocType, Settings } from '../config/settings.js';
import type { Concern } from '../core/concern.js';
import type { Grammars } from '../core/ports/grammars.js';
import type { AgentProgram, Model } from '../core/ports/model.js';
import type { Repository, WorkingTree } from '../core/ports/repository.js';
import type { Runner } from '../core/ports/runner.js';
import type { Redact } from '../core/redaction.js';
import type { Snapshot } from '../repo/snapshot.js';
import type { OpenPlan } from '../rules/lifecycle/open-plans.js';
import type { Change, Stage } from './change.js';
import type { Memo } from './memo.js';

/** A spec that the repository does not hold in this form. */
export interface DraftSpec {
  path: string;
  text: string;
}

export interface InspectionRequest {
  settings: Settings;
  /** `--config` or the input `config`, relative to the repository's root. */
  configPath?: string;
  repository: Repository;
  base: { name: string; commit: string };
  /** In a stack, the tip of the layer below. What it adds to `base`, the trunk, is not the branch's work. */
  below?: { name: string; commit: string };
  /** `name` is `HEAD` when detached. */
  head: { name: string; commit: string };
  /** With it, uncommitted edits count, and `runner` runs there and not on base. */
  workingTree?: WorkingTree;
  /** Without it, no command runs. */
  runner?: Runner;
  /** Whether a debug spec's `repro` may run. If not, the memo's results are carried. */
  mayReproduce?: boolean;
  /** Without it, only remembered reviews count. */
  model?: Model;
  /** The coding agent that reviews, in place of the settings' model. `model` then runs it. */
  agent?: AgentProgram;
  /** The review is made elsewhere. Without an answer the check gives its task; an answer is verified. */
  handover?: { answer: string | null };
  grammars: Grammars;
  redact: Redact;
  now: Date;
  memo?: Memo;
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

export interface Inspection {
  change: Change;
  /** The repository as it was checked. */
  merged: Snapshot;
  /** Gravest first, redacted. */
  concerns: Concern[];
  memo: Memo;
  redact: Redact;
  timings: { git: number; build: number; files: number; total: number };
}
