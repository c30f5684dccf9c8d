import { InfraError, messageOf } from '../core/errors.js';
import type { PullRequest } from '../core/ports/github.js';
import { counted } from '../core/wording.js';
import { failure, showError } from './fail-closed.js';
import { isInFlight, UnsettledError } from './guard.js';
import { reconcile } from './reconcile.js';
import type { RunOutcome, Run } from './run.js';
import { ensureLabels, showsAll, showsLabel } from './writers.js';

/** Of 100 pull requests each, the most recently updated first. */
const CLOSED_PAGES_TO_REPAIR = 3;

interface Sweep {
  /** Without it, the sweep covers every pull request, and repairs statuses and labels. */
  branch?: string;
  includes: (pullRequest: PullRequest) => boolean;
}

/** Only their labels are at stake, so the open ones are checked even if these cannot be listed. */
export async function recentlyClosed(run: Run, pages: number): Promise<PullRequest[]> {
  try {
    return (await run.github.recentlyClosed(pages)).filter(({ isOpen }) => !isOpen);
  } catch (error) {
    run.warn(`Closed pull requests keep their labels for now. ${messageOf(error)}`);
    return [];
  }
}

/** Checks the spec pull requests again, and strips the labels of closed ones. */
export async function sweep(run: Run, { branch, includes }: Sweep): Promise<RunOutcome[]> {
  const repairs = branch === undefined;
  const open = (await run.github.openPullRequests()).filter(
    ({ base }) => repairs || base === branch,
  );
  const closed = repairs ? await recentlyClosed(run, CLOSED_PAGES_TO_REPAIR) : [];
  const pullRequests = [...open, ...closed].filter(includes);
  await run.prefetch(open.filter(includes));

  const outcomes: RunOutcome[] = [];
  for (const [index, pullRequest] of pullRequests.entries()) {
    const rateLimit = run.github.rateLimit();
    if (rateLimit !== 'ample') {
      const left = counted(pullRequests.length - index, 'pull request');
      const why = `The sweep stopped with ${left} to go, since the repository's rate limit is ${rateLimit}. Run the workflow again later.`;
      if (rateLimit === 'low') run.warn(why);
      else outcomes.push(failure(run, pullRequest.number, new InfraError(why)));
      break;
    }
    const outcome = await sweepOne(run, pullRequest, { repairs }).catch((error: unknown) =>
      // A sweep that fails leaves the verdict alone, unless it has written one that may be stale.
      error instanceof UnsettledError
        ? showError(run, pullRequest, error)
        : failure(run, pullRequest.number, error),
    );
    if (outcome) outcomes.push(outcome);
  }
  return outcomes;
}

async function sweepOne(
  run: Run,
  pullRequest: PullRequest,
  { repairs }: { repairs: boolean },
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
  if (!isDue && !repairs) return null;
  const status = await run.github.status(pullRequest.head.commit);
  if (isInFlight(run, status, settings) || (!isDue && status?.state === 'success')) return null;
  return reconcile(run, pullRequest, (seen, want) => showsAll(run, seen, status, want));
}
