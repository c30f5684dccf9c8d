import { InfraError } from '../core/errors.js';
import type { CommitStatus } from '../core/ports/github.js';
import type { Revision } from '../core/ports/repository.js';
import { commitStatus, statusFor } from '../report/status.js';
import { assessSilently } from './assessment.js';
import { desired } from './desired.js';
import { failOn } from './fail-closed.js';
import type { Run, RunOutcome } from './run.js';
import { ensureReport, ensureStatus } from './writers.js';

/** An entry's branch ends in its pull request's number and the commit that it is merged onto. */
const ENTRY = /\/pr-(\d+)-([0-9a-f]+)$/;

/**
 * The nearest entry ahead that is blocked. A queue can be set to let a group's last entry decide,
 * so that entry's status must stand for all that would be merged with it.
 */
async function blockedAhead(
  run: Run,
  { name, commit }: Revision,
  tips: Map<string, string>,
): Promise<{ outcome: RunOutcome; status: CommitStatus } | null> {
  const branch = [...tips].find(([, tip]) => tip === commit)?.[0];
  const [, number, parent] = ENTRY.exec(branch ?? '') ?? [];
  if (!parent || parent === commit || commit === tips.get(name)) return null;
  // A pass there already stands for the entries ahead of it.
  if ((await run.github.status(commit))?.state === 'success') return null;
  const pullRequest = await run.github.pullRequest(Number(number));
  const base = { name, commit: parent };
  if (pullRequest.isOpen) {
    const outcome = await assessSilently(run, pullRequest, base);
    const { state, description } = statusFor(outcome.report, outcome.settings);
    const status = commitStatus(state, `#${number}, ahead in the queue: ${description}`);
    if (state !== 'success') return { outcome, status };
  }
  return blockedAhead(run, base, tips);
}

/** Assesses the queued pull requests, with their decisions, and writes only on the group's head. */
export async function reconcileMergeGroup(
  run: Run,
  { ref, head, base }: { ref: string; head: string; base: Revision },
): Promise<RunOutcome[]> {
  const number = Number(ENTRY.exec(ref)?.[1] ?? 0);
  try {
    if (number === 0) throw new InfraError(`The merge group ${ref} names no pull request.`);
    const own = await assessSilently(run, await run.github.pullRequest(number), base);
    const { status, checkRun } = desired(own, run.repositoryUrl);
    const ahead =
      status.state === 'success'
        ? await blockedAhead(run, base, await run.queueOf(base.name))
        : null;
    await ensureStatus(run, head, await run.github.status(head), ahead?.status ?? status);
    await ensureReport(run, head, checkRun);
    return ahead ? [ahead.outcome, own] : [own];
  } catch (error) {
    return [await failOn(run, head, number, error)];
  }
}
