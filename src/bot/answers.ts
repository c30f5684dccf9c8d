import type { DebateCommand } from '../alignment/command.js';
import type { Ledger } from '../alignment/ledger.js';
import { paragraphs } from '../report/markdown-concerns.js';
import { renderHelp, renderRefusals } from '../report/replies.js';
import type { Conversation } from './conversation.js';
import type { Hearing, Ruling } from './hearing.js';
import type { Debated, Run, Subject } from './run.js';
import { decorate, ensureReply } from './writers.js';

/** One debate for a comment, however many lines ask for one. */
function debateIn({ accepted }: Ruling): DebateCommand | undefined {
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
  hearing: Hearing,
): Promise<{ ledger: Ledger; plan: Debated['plan'] }> {
  let { memo } = hearing.ledger;
  let plan: Debated['plan'] = null;
  for (const ruling of hearing.rulings) {
    const { comment, accepted, refusals } = ruling;
    const request = debateIn(ruling);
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
  return { ledger: { ...hearing.ledger, memo }, plan };
}
