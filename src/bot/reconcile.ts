import type { PostedStatus, PullRequest } from '../core/ports/github.js';
import { assess, markPendingIfReopened } from './assessment.js';
import { type Conversation, readConversation } from './conversation.js';
import { type Desired, desired } from './desired.js';
import { Guard, isInFlight } from './guard.js';
import type { RunOutcome, Run } from './run.js';
import { statusOfHead } from './shared-head.js';
import { ensureSuggestions } from './suggestions.js';
import * as write from './writers.js';

/**
 * Makes a pull request show what its present state calls for, whatever event named it.
 * Gives null if it is closed, or another run is at work on it. If `isShown` finds nothing to write,
 * the state is not read again, which saves a sweep most of its requests.
 */
export async function reconcile(
  run: Run,
  start: PullRequest,
  isShown?: (seen: Conversation, want: Desired) => Promise<boolean>,
): Promise<RunOutcome | null> {
  const guard = new Guard(run, await readConversation(run, start));
  let plan: RunOutcome['plan'] = null;
  const passed = run.trigger === 'comment' ? await passedOn(run, start) : undefined;
  await markPendingIfReopened(run, guard.seen);

  while (guard.seen.pullRequest.isOpen) {
    const { pullRequest } = guard.seen;
    const subject = await run.subjectOf(pullRequest);
    const assessment = await assess(
      run,
      guard.seen,
      subject,
      guard.isFirstAttempt ? passed : undefined,
    );
    plan = assessment.plan ?? plan;
    const own = desired(assessment, run.repositoryUrl);
    const worst = await statusOfHead(run, pullRequest, own.status);
    const want = { ...own, status: { ...worst, passed: assessment.passed } };
    if (guard.isFirstAttempt && (await isShown?.(guard.seen, want))) return assessment;

    const status = await run.github.status(pullRequest.head.commit);
    if (isInFlight(run, status, subject.settings)) return null;
    if (!(await guard.holds(subject))) continue;
    const body = await show(run, guard.seen, status, want);
    const isSettled = await guard.holds(subject, body);
    await write.ensureNoDoubles(run, guard.seen);
    if (isSettled) return { ...assessment, plan };
  }
  await write.ensureLabels(run, guard.seen.pullRequest, null);
  return null;
}

/** What the head's status says of base's commands, before `pending` replaces it. */
async function passedOn(run: Run, { head }: PullRequest): Promise<string[]> {
  const status = await run.github.status(head.commit).catch(() => null);
  return status?.passed ?? [];
}

/** Writes the comment before the status, so that none rests on an unrecorded decision. Gives its new body. */
async function show(
  run: Run,
  seen: Conversation,
  status: PostedStatus | null,
  want: Desired,
): Promise<string | undefined> {
  const head = seen.pullRequest.head.commit;
  const suggested = await ensureSuggestions(run, seen, want.suggestions);
  const ledger = { ...want.comment.ledger, suggested };
  const comment = await write.ensureComment(run, seen, { ...want.comment, ledger });
  const sweepsAPass = run.trigger === 'sweep' && status?.state === 'success';
  if (sweepsAPass) await write.ensureAlert(run, seen, want);
  await write.ensureStatus(run, head, status, want.status);
  await write.ensureReport(run, head, want.checkRun);
  await write.ensureLabels(run, seen.pullRequest, want.label);
  if (comment.isCurrent) await write.ensureReactions(run, seen, ledger.applied);
  return comment.written;
}
