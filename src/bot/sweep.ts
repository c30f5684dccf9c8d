import { InfraError } from '../core/errors.js';
import type { PullRequest, RateLimit } from '../core/ports/github.js';
import { counted } from '../core/wording.js';
import { failure, showError } from './fail-closed.js';
import { isInFlight, UnsettledError } from './guard.js';
import { reconcile } from './reconcile.js';
import type { RunOutcome, Run } from './run.js';
import { ensureLabels, showsAll, showsLabel } from './writers.js';

export interface Sweep {
  pullRequests: PullRequest[];
  /** Also repairs the statuses of pull requests without a spec. */
  repairs: boolean;
  rateLimit: () => RateLimit;
}

/** Checks the spec pull requests again, and strips the labels of closed ones. */
export async function sweep(run: Run, plan: Sweep): Promise<RunOutcome[]> {
  const outcomes: RunOutcome[] = [];
  for (const [index, pullRequest] of plan.pullRequests.entries()) {
    if (plan.rateLimit() !== 'ample') {
      const left = counted(plan.pullRequests.length - index, 'pull request');
      const why = `The sweep stopped with ${left} to go, since the repository's rate limit is ${plan.rateLimit()}. Run the workflow again later.`;
      if (plan.rateLimit() === 'low') run.warn(why);
      else outcomes.push(failure(run, pullRequest.number, new InfraError(why)));
      break;
    }
    const outcome = await sweepOne(run, pullRequest, plan).catch(async (error: unknown) => {
      // A sweep that fails leaves the verdict alone, unless it has written one that may be stale.
      if (error instanceof UnsettledError) await showError(run, pullRequest, error);
      return failure(run, pullRequest.number, error);
    });
    if (outcome) outcomes.push(outcome);
  }
  return outcomes;
}

async function sweepOne(
  run: Run,
  pullRequest: PullRequest,
  plan: Sweep,
): Promise<RunOutcome | null> {
  const isLabelled = !showsLabel(pullRequest, null);
  if (!pullRequest.isOpen) {
    // It may have been reopened since it was listed.
    const present = isLabelled ? await run.github.pullRequest(pullRequest.number) : pullRequest;
    if (!present.isOpen) await ensureLabels(run, present, null);
    return null;
  }
  const { relevance, settings } = await run.subjectOf(pullRequest);
  // A pull request with a label had a spec, until base's settings changed what counts as one.
  const isDue = relevance === 'spec' || isLabelled;
  if (!isDue && !plan.repairs) return null;
  const status = await run.github.status(pullRequest.head.commit);
  if (isInFlight(run, status, settings) || (!isDue && status?.state === 'success')) return null;
  return reconcile(run, pullRequest, (seen, want) => showsAll(run, seen, status, want));
}
