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
    const failed = (cause: unknown): RunOutcome => failure(run, pullRequest.number, cause);
    const mayWrite =
      !(error instanceof ReadOnlyError) && (await showError(run, pullRequest, error));
    if (mayWrite) return failed(error);
    return { ...(await assessSilently(run, pullRequest).catch(failed)), isReadOnly: true };
  }
}

export function failure(run: Run, number: number, error: unknown): RunOutcome {
  return { number, report: errorReport(error, run.redact), context: '', plan: null };
}

/** False if the token may not write. */
export async function setErrorStatus(run: Run, commit: string, error: unknown): Promise<boolean> {
  try {
    await run.github.setStatus(commit, errorStatus(errorReport(error, run.redact)));
  } catch (refusal) {
    if (refusal instanceof ReadOnlyError) return false;
    run.warn(`The status could not be set to \`error\`. ${messageOf(refusal)}`);
  }
  return true;
}

/** False if the token may not write. */
export async function showError(run: Run, known: PullRequest, error: unknown): Promise<boolean> {
  const pullRequest = await run.github.pullRequest(known.number).catch(() => known);
  const mayWrite =
    !pullRequest.isOpen || (await setErrorStatus(run, pullRequest.head.commit, error));
  if (mayWrite) await ensureLabels(run, pullRequest, null);
  return mayWrite;
}
