import { messageOf } from '../core/errors.js';
import { type PullRequest, ReadOnlyError } from '../core/ports/github.js';
import { errorReport } from '../report/build.js';
import { errorStatus } from '../report/status.js';
import { assessSilently } from './assessment.js';
import { reconcile } from './reconcile.js';
import type { RunOutcome, Run } from './run.js';
import { ensureLabels } from './writers.js';

/** A pull request's own run. Whatever fails, it does not leave the head green or pending. */
export async function reconcileOrFail(
  run: Run,
  pullRequest: PullRequest,
): Promise<RunOutcome | null> {
  try {
    return await reconcile(run, pullRequest);
  } catch (error) {
    const failed = error instanceof ReadOnlyError ? null : await showError(run, pullRequest, error);
    if (failed && !failed.isReadOnly) return failed;
    const assessment = await assessSilently(run, pullRequest).catch((cause: unknown) =>
      failure(run, pullRequest.number, cause),
    );
    return { ...assessment, isReadOnly: true };
  }
}

export function failure(run: Pick<Run, 'redact'>, number: number, error: unknown): RunOutcome {
  return { number, report: errorReport(error, run.redact), context: '', plan: null };
}

/** The failure, which it also sets as the status of `commit`, if there is one. */
export async function failOn(
  run: Run,
  commit: string | undefined,
  number: number,
  error: unknown,
): Promise<RunOutcome> {
  const outcome = failure(run, number, error);
  try {
    if (commit) await run.github.setStatus(commit, errorStatus(outcome.report));
  } catch (refusal) {
    if (refusal instanceof ReadOnlyError) return { ...outcome, isReadOnly: true };
    run.warn(`The status could not be set to \`error\`. ${messageOf(refusal)}`);
  }
  return outcome;
}

export async function showError(run: Run, known: PullRequest, error: unknown): Promise<RunOutcome> {
  const pullRequest = await run.github.pullRequest(known.number).catch(() => known);
  const head = pullRequest.isOpen ? pullRequest.head.commit : undefined;
  const outcome = await failOn(run, head, known.number, error);
  if (!outcome.isReadOnly) await ensureLabels(run, pullRequest, null);
  return outcome;
}
