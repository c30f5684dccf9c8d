import { InfraError } from '../core/errors.js';
import { assessSilently } from './assessment.js';
import { failure, setErrorStatus } from './fail-closed.js';
import { readConversation } from './conversation.js';
import { desired } from './desired.js';
import type { RunOutcome, Run } from './run.js';
import { ensureReport, ensureStatus } from './writers.js';

/** Checks the queued pull request, with its decisions, and writes on the group's head alone. */
export async function reconcileMergeGroup(
  run: Run,
  group: { ref: string; head: string },
): Promise<RunOutcome> {
  // The event names no pull request, and the base's own name may hold anything.
  const number = Number(/\/pr-(\d+)-[0-9a-f]+$/.exec(group.ref)?.[1] ?? 0);
  try {
    if (number === 0) throw new InfraError(`The merge group ${group.ref} names no pull request.`);
    const pullRequest = await run.github.pullRequest(number);
    const seen = await readConversation(run, pullRequest);
    const assessment = await assessSilently(run, seen, await run.subjectOf(pullRequest));
    const want = desired(assessment, run.repositoryUrl);
    await ensureStatus(run, group.head, await run.github.status(group.head), want.status);
    await ensureReport(run, group.head, want.checkRun);
    return assessment;
  } catch (error) {
    const isPosted = await setErrorStatus(run, group.head, error);
    return { ...failure(run, number, error), ...(!isPosted && { isReadOnly: true }) };
  }
}
