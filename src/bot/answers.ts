import { type DebateCommand, isRefusal, repeated } from '../alignment/command.js';
import type { Ledger } from '../alignment/ledger.js';
import { isParticipant } from '../alignment/permit.js';
import { openBlockers } from '../alignment/verdict.js';
import { concernId } from '../core/concern.js';
import { paragraphs } from '../report/markdown-concerns.js';
import { renderHelp, renderIdleUpdate, renderRefusals } from '../report/replies.js';
import type { CommandComment, Conversation } from './conversation.js';
import type { Assessment } from './desired.js';
import type { AppliedCommands, CommentOutcome } from './commands.js';
import { commenterOf } from './permissions.js';
import type { Debated, Run, Subject } from './run.js';
import { decorate, ensureReply } from './writers.js';

/** One debate for a comment, however many lines ask for one. */
function debateIn({ accepted }: CommentOutcome): DebateCommand | undefined {
  return accepted.findLast((command) => command.verb === 'plan' || command.verb === 'guide');
}

/**
 * Gives each comment its one reply, debates included, and a refused one its 😕.
 * The 👍 waits until the ledger holds the command.
 */
export async function answer(
  run: Run,
  seen: Conversation,
  subject: Subject,
  { ledger, outcomes }: AppliedCommands,
): Promise<{ ledger: Ledger; plan: Debated['plan'] }> {
  let { memo } = ledger;
  let plan: Debated['plan'] = null;
  for (const outcome of outcomes) {
    const { comment, accepted, refusals } = outcome;
    const request = debateIn(outcome);
    const debate = request && (await subject.debate(request, comment.id, memo));
    memo = debate?.remember(memo) ?? memo;
    plan = debate?.plan ?? plan;
    const reply = paragraphs(
      renderRefusals(comment.author, refusals, subject.redact),
      accepted.some(({ verb }) => verb === 'help') && renderHelp(subject.settings),
      debate?.reply,
    );
    if (reply) await ensureReply(run, seen, `to-${comment.id}`, reply);
    if (accepted.length === 0) await decorate(run, () => run.github.react(comment.id, 'confused'));
  }
  for (const comment of seen.edited.filter(({ id }) => !ledger.applied.includes(id))) {
    await decorate(run, () => refuseEdited(run, seen, subject, comment));
  }
  return { ledger: { ...ledger, memo }, plan };
}

async function refuseEdited(
  run: Run,
  seen: Conversation,
  subject: Subject,
  { id, author, commands }: CommandComment,
): Promise<void> {
  if (seen.replies.has(`edited-${id}`)) return;
  // A reaction without a reply means that it was applied before the edit, or is a stranger's.
  if (!seen.replies.has(`to-${id}`) && (await run.github.reactions(id)).length > 0) return;
  if (isParticipant(await commenterOf(run, seen, subject, author))) {
    const refusals = commands.map((command) => ({
      reason: 'An edited comment is never a command. Write it in a new comment:',
      instead: isRefusal(command) ? command.instead : repeated(command),
    }));
    await ensureReply(run, seen, `edited-${id}`, renderRefusals(author, refusals, subject.redact));
  }
  await run.github.react(id, 'confused');
}

/** An `update` is applied even if it settles nothing, since the edit may follow. Its writer is told. */
export async function explainIdleUpdates(
  run: Run,
  seen: Conversation,
  outcomes: CommentOutcome[],
  { report, concerns, ledger }: Assessment,
): Promise<void> {
  if (report.status !== 'NEEDS_ALIGNMENT') return;
  const issues = report.alignment_issues;
  const open = openBlockers(concerns, issues);
  const updated = issues.filter(({ resolution }) => resolution === 'UPDATE_SPEC');
  for (const { comment, accepted } of outcomes) {
    const covered = ledger.entries
      .filter(({ repair }) => repair?.comment === comment.id)
      .map(({ hash }) => concernId(hash));
    const isIdle = !updated.some(({ concern_id: id }) => covered.includes(id));
    if (!isIdle || !accepted.some(({ verb }) => verb === 'update')) continue;
    const left = open.filter(({ id }) => covered.includes(id));
    const reply = renderIdleUpdate(comment.author, left);
    await decorate(run, () => ensureReply(run, seen, `update-${comment.id}`, reply));
  }
}
