import { align } from '../alignment/align.js';
import type { Ledger } from '../alignment/ledger.js';
import { isSameLogin, type PullRequest } from '../core/ports/github.js';
import type { Revision } from '../core/ports/repository.js';
import { answer, explainIdleUpdates } from './answers.js';
import { applyNewCommands, asksForBuild, holdsDecision, mayReopen } from './commands.js';
import { type Conversation, readConversation } from './conversation.js';
import type { Assessment } from './desired.js';
import { withinLimit } from './ledger-text.js';
import type { Allowance, Run, Subject } from './run.js';
import { markPending } from './writers.js';

/** Keeps the status's link, which holds them, under 255 characters. */
const MAX_PASSED = 12;

function allowanceFor({ trigger }: Run, pullRequest: PullRequest, ledger: Ledger): Allowance {
  const { isDraft, isFork } = pullRequest;
  return {
    mayRunCode: trigger === 'pull_request' && !isFork,
    mayAskModel: !isDraft && (!isFork || ledger.head.vouched),
  };
}

async function assessWith(
  { pullRequest, lastComment }: Conversation,
  subject: Subject,
  before: Ledger,
  allowance: Allowance,
): Promise<Assessment> {
  const findings = await subject.check(before.memo, allowance);
  const { passed = [], failed = {} } = findings.commands ?? {};
  const head = { ...before.head, failed, repaired: findings.repaired ?? before.head.repaired };
  const { verdict, ledger } = align(
    findings,
    { ...before, head, memo: findings.memo },
    lastComment,
  );
  const suggestions = (await findings.suggestions?.(verdict)) ?? [];
  return {
    number: pullRequest.number,
    pullRequest,
    settings: subject.settings,
    concerns: findings.concerns,
    report: findings.report(verdict),
    context: findings.context,
    suggestions,
    ledger: withinLimit({ ...ledger, suggested: suggestions.map(({ key }) => key).sort() }),
    passed: passed.slice(0, MAX_PASSED),
    plan: null,
  };
}

/** Ends a pass before the first fetch, so that a run which hangs or is killed does not leave it. */
export async function markPendingIfReopened(run: Run, seen: Conversation): Promise<void> {
  const { pullRequest, commands, ledger } = seen;
  const last = commands.at(-1);
  if (run.trigger !== 'comment' || !last || !mayReopen(last) || ledger?.applied.includes(last.id))
    return;
  const isInsider =
    isSameLogin(last.author, pullRequest.author) ||
    (await run.github.accessOf(last.author)) !== 'none';
  if (isInsider) await markPending(run, pullRequest.head.commit);
}

/**
 * Answers the new commands, checks the head, and applies the decisions to its concerns.
 * Given `passed`, it reuses the results of base's commands, unless a comment asks for a build.
 */
export async function assess(
  run: Run,
  seen: Conversation,
  subject: Subject,
  passed?: string[],
): Promise<Assessment> {
  const applied = await applyNewCommands(run, seen, subject);
  // A refused command sets no `pending`, or any stranger could hold up a merge with a comment.
  const isRefused =
    run.trigger === 'comment' && applied.outcomes.every(({ accepted }) => accepted.length === 0);
  if (run.trigger !== 'sweep' && subject.relevance !== 'none' && !isRefused) {
    await markPending(run, seen.pullRequest.head.commit);
  }
  const { ledger, plan } = await answer(run, seen, subject, applied);
  const mayReuse = passed && !applied.outcomes.some(asksForBuild);
  const known = mayReuse ? { passed, failed: ledger.head.failed } : undefined;
  const allowance = { ...allowanceFor(run, seen.pullRequest, ledger), known };
  const hasNewDecision = applied.outcomes.some(
    ({ accepted, comment }) => accepted.length > 0 && holdsDecision(comment),
  );
  const assessment = await assessWith(seen, subject, ledger, allowance);
  await explainIdleUpdates(run, seen, applied.outcomes, assessment);
  return { ...assessment, plan, hasNewDecision };
}

/** For a run that cannot record what it finds: it writes nothing, and spends nothing on a model. */
export async function assessSilently(
  run: Run,
  pullRequest: PullRequest,
  queueBase?: Revision,
): Promise<Assessment> {
  const seen = await readConversation(run, pullRequest);
  const subject = await run.subjectOf(pullRequest, queueBase);
  const { ledger } = await applyNewCommands(run, seen, subject);
  return assessWith(seen, subject, ledger, { mayRunCode: false, mayAskModel: false });
}
