import type { CheckResult } from '../alignment/align.js';
import type { DebateCommand } from '../alignment/command.js';
import type { Verdict } from '../alignment/verdict.js';
import type { Settings } from '../config/settings.js';
import type { Location } from '../core/concern.js';
import type { GitHub, PullRequest } from '../core/ports/github.js';
import type { Revision } from '../core/ports/repository.js';
import type { Redact } from '../core/redaction.js';
import type { Memo } from '../engine/memo.js';
import type { Report } from '../report/schema.js';
import type { CommandResults } from './subject/command-results.js';

/** What a pull request's check may cost and risk in this run. */
export interface Allowance {
  /** Its own code, and its specs' `repro` commands. */
  mayRunCode: boolean;
  mayAskModel: boolean;
  /** Results that stand in for running base's commands again. */
  known?: CommandResults;
}

/** A comment with which one click repairs a line of a spec. */
export interface Suggestion extends Location {
  /** The same for the same repair. */
  key: string;
  text: string;
}

export interface SubjectFindings extends CheckResult {
  memo: Memo;
  /** Hashes of base's failed commands that pass after the merge; null if this run may not try. */
  repaired: string[] | null;
  commands?: CommandResults;
  context: string;
  report(verdict: Verdict): Report;
  suggestions?(verdict: Verdict): Promise<Suggestion[]>;
}

export interface Debated {
  reply: string;
  /** For the job's summary and for `plan-path`; null if there was no debate. */
  plan: { summary: string; text: string } | null;
  /** Gives the memo with what the debate leaves behind. */
  remember(memo: Memo): Memo;
}

/** One head of a pull request against one tip of its base. */
export interface Subject {
  settings: Settings;
  redact: Redact;
  /** `spec` if it changes or follows one; `other` if a rule could still have something to say. */
  relevance: 'spec' | 'other' | 'none';
  check(memo: Memo, allowance: Allowance): Promise<SubjectFindings>;
  /** `comment` names the request, so that a run which starts over does not debate again. */
  debate(command: DebateCommand, comment: number, memo: Memo): Promise<Debated>;
  baseHasMoved(): Promise<boolean>;
}

/** When a commit became a pull request's head, which the API does not say. */
export interface Push {
  commit: string;
  at: string;
}

/** Everything that the reconciler works with. */
export interface Run {
  trigger: 'pull_request' | 'comment' | 'sweep' | 'other';
  /** The push that started this run, if one did. */
  push?: Push;
  github: GitHub;
  botLogin: string;
  /** The repository's page. */
  repositoryUrl: string;
  /** Against the present tip of its base or, in a merge queue, against `queueBase`. */
  subjectOf(pullRequest: PullRequest, queueBase?: Revision): Promise<Subject>;
  /** Fetches their heads at once, to save a fetch for each. */
  prefetch(pullRequests: PullRequest[]): Promise<unknown>;
  /** The tips of `branch` and of the branches that its merge queue has made, by name. */
  queueOf(branch: string): Promise<Map<string, string>>;
  now(): Date;
  redact: Redact;
  warn(message: string): void;
}

/** What a run concluded about one pull request. */
export interface RunOutcome {
  number: number;
  report: Report;
  context: string;
  plan: Debated['plan'];
  /** The token could not post it. */
  isReadOnly?: boolean;
}
