import type { Ledger } from '../alignment/ledger.js';
import { type Commenter, objectionTo } from '../alignment/permit.js';
import { isSameLogin } from '../core/ports/github.js';
import { COMMENT_MARKER, type Conversation, hasVerb } from './conversation.js';
import type { Run, Subject } from './run.js';

export async function commenterOf(
  run: Run,
  { pullRequest }: Conversation,
  { settings }: Subject,
  login: string,
): Promise<Commenter> {
  const isTrustedBot = settings.trusted_bots.some((bot) => isSameLogin(bot, login));
  return {
    isAuthor: isSameLogin(login, pullRequest.author),
    isTrustedBot,
    access: isTrustedBot ? 'none' : await run.github.accessOf(login),
  };
}

/**
 * Other workflows comment under the bot's login, and may repeat what a stranger wrote. So a ledger
 * below other text keeps only the waivers that a permitted command in the conversation backs.
 */
export async function trustedLedger(
  run: Run,
  seen: Conversation,
  subject: Subject,
): Promise<Ledger | null> {
  const { ledger, botComment } = seen;
  if (!ledger || botComment?.body.startsWith(COMMENT_MARKER)) return ledger;
  const permitted = new Set<number>();
  for (const comment of seen.commands.filter((it) => hasVerb(it, 'ack', 'ignore'))) {
    const commenter = await commenterOf(run, seen, subject, comment.author);
    if (!objectionTo('ignore', commenter, subject.settings)) permitted.add(comment.id);
  }
  const entries = ledger.entries.filter(({ waiver }) => !waiver || permitted.has(waiver.comment));
  const lost = entries.length < ledger.entries.length ? 'unreadable' : ledger.lost;
  return {
    ...ledger,
    entries,
    lost,
    head: { ...ledger.head, repaired: [], failed: {}, vouched: false },
  };
}
