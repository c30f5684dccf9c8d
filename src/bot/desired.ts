import type { Concern } from '../core/concern.js';
import { sha256 } from '../core/digest.js';
import type { CheckRun, CommitStatus, PullRequest } from '../core/ports/github.js';
import type { Ledger } from '../alignment/ledger.js';
import type { Report } from '../report/schema.js';
import type { Settings } from '../config/settings.js';
import { openBlockers } from '../alignment/verdict.js';
import { renderCheckRun } from '../report/check-run.js';
import { renderComment } from '../report/comment.js';
import { hasSubject, isNews } from '../report/headline.js';
import { featuresOf } from '../report/progress.js';
import { renderNewBlock } from '../report/replies.js';
import { statusFor } from '../report/status.js';
import type { RunOutcome, Suggestion } from './run.js';

export const LABELS = { pass: 'adversary:pass', pending: 'adversary:pending' } as const;

export interface Assessment extends RunOutcome {
  pullRequest: PullRequest;
  settings: Settings;
  concerns: readonly Concern[];
  ledger: Ledger;
  passed: string[];
  suggestions: Suggestion[];
  /** A decision needs the comment that stores it, or a later run would report it as lost. */
  hasNewDecision?: boolean;
}

/** What the pull request should show. */
export interface Desired {
  status: CommitStatus;
  checkRun: CheckRun | null;
  comment: {
    /** Whether to create it. One that exists is always kept up to date. */
    isNeeded: boolean;
    ledger: Ledger;
    /** The same for the same findings, whatever times and durations their evidence holds. */
    key: string;
    render: (maxBytes: number) => string;
  };
  /** Null if they are turned off. */
  suggestions: Suggestion[] | null;
  label: string | null;
  /** The reply to post if a sweep replaces a pass with this verdict. */
  alert: string | null;
}

export function desired(assessment: Assessment, repositoryUrl: string): Desired {
  const { pullRequest, settings, report, ledger, hasNewDecision = false } = assessment;
  const concerns = assessment.concerns.filter(isNews);
  const status = statusFor(report, settings);
  const isAdvisory = settings.mode === 'advisory';
  const findings = concerns.map(({ hash, severity, location }) => [hash, severity, location]);
  const key = sha256(
    JSON.stringify([status, findings, report.alignment_issues, ...featuresOf(report)]),
  );
  const view = { report, concerns, ledger, settings, repositoryUrl, url: pullRequest.url };
  const isHeld = report.status === 'NEEDS_ALIGNMENT' && !isAdvisory;
  const blockers = openBlockers(concerns, report.alignment_issues);
  const hasReport = hasSubject(report) || concerns.length > 0 || report.status === 'ABORTED';
  return {
    status,
    checkRun: hasReport
      ? {
          key: `${pullRequest.number}:${key}`,
          conclusion: conclusionOf(report, isAdvisory),
          ...renderCheckRun(report, repositoryUrl),
        }
      : null,
    comment: {
      isNeeded: hasNewDecision || concerns.some(isWorthAComment) || hasSomethingToRemember(ledger),
      ledger,
      key,
      render: (maxBytes) => renderComment(view, maxBytes),
    },
    suggestions: settings.suggestions ? assessment.suggestions : null,
    label: settings.labels && !pullRequest.isDraft ? labelOf(report, isHeld) : null,
    alert: isHeld ? renderNewBlock(pullRequest.base, blockers) : null,
  };
}

function isWorthAComment({ severity, ignoredInline }: Concern): boolean {
  return severity !== 'INFO' || ignoredInline;
}

function hasSomethingToRemember({ head, memo, lost, suggested }: Ledger): boolean {
  return (
    lost !== null ||
    head.aborted !== null ||
    [suggested, ...Object.values(memo)].some((list) => list.length > 0)
  );
}

function conclusionOf(report: Report, isAdvisory: boolean): CheckRun['conclusion'] {
  if (report.status === 'ABORTED') return 'cancelled';
  if (report.status === 'COMPLETE') return hasSubject(report) ? 'success' : 'neutral';
  return isAdvisory ? 'neutral' : 'failure';
}

function labelOf(report: Report, isHeld: boolean): string | null {
  if (report.status === 'COMPLETE') return hasSubject(report) ? LABELS.pass : null;
  return isHeld ? LABELS.pending : null;
}
