import type { CommitStatus, PullRequest } from '../core/ports/github.js';
import { errorReport } from '../report/build.js';
import { commitStatus, errorStatus, statusFor } from '../report/status.js';
import { assessSilently } from './assessment.js';
import type { Run } from './run.js';

const WORST_FIRST: CommitStatus['state'][] = ['error', 'failure', 'pending', 'success'];

async function statusOf(run: Run, pullRequest: PullRequest): Promise<CommitStatus> {
  try {
    const { report, settings } = await assessSilently(run, pullRequest);
    return statusFor(report, settings);
  } catch (error) {
    return errorStatus(errorReport(error, run.redact));
  }
}

export async function othersAt(run: Run, commit: string, own: number): Promise<PullRequest[]> {
  const open = await run.github.openPullRequests();
  return open.filter(({ head, number }) => head.commit === commit && number !== own);
}

/** A status belongs to a commit, so the open pull requests that share one all write the worst. */
export async function statusOfHead(
  run: Run,
  { number, head }: PullRequest,
  own: CommitStatus,
): Promise<CommitStatus> {
  const others = await othersAt(run, head.commit, number);
  if (others.length === 0) return own;
  let worst = { number, ...own };
  for (const other of others) {
    const next = { number: other.number, ...(await statusOf(run, other)) };
    const order = WORST_FIRST.indexOf(next.state) - WORST_FIRST.indexOf(worst.state);
    if ((order || next.number - worst.number) < 0) worst = next;
  }
  return commitStatus(worst.state, `#${worst.number}: ${worst.description}`);
}
