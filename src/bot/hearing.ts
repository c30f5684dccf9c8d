import { applyCommand } from '../alignment/apply.js';
import { type Commenter, isParticipant, isWriter, objectionTo } from '../alignment/permit.js';
import { type AlignCommand, isRefusal, type Refusal, type Verb } from '../alignment/command.js';
import { messageOf } from '../core/errors.js';
import { isSameLogin } from '../core/ports/github.js';
import { atHead, emptyLedger, type Ledger } from '../alignment/ledger.js';
import { shortened } from '../core/wording.js';
import type { CommandComment, Conversation } from './conversation.js';
import { trustedLedger } from './permissions.js';
import type { Run, Subject } from './run.js';

const MAX_REASON_LENGTH = 300;

/** The others change no verdict, and are also given where the bot has never commented. */
const DECIDING: ReadonlySet<Verb> = new Set(['update', 'ack', 'ignore', 'undo', 'quit']);

export function holdsDecision({ commands }: CommandComment): boolean {
  return commands.some((command) => !isRefusal(command) && DECIDING.has(command.verb));
}

/** Whether it could turn a pass into a block. */
export function mayReopen({ commands }: CommandComment): boolean {
  return commands.some((command) => !isRefusal(command) && ['undo', 'quit'].includes(command.verb));
}

/** What became of the commands of one comment. */
export interface Ruling {
  comment: CommandComment;
  accepted: AlignCommand[];
  /** Empty for a stranger, who gets no reply. */
  refusals: Refusal[];
}

export interface Hearing {
  ledger: Ledger;
  rulings: Ruling[];
}

/** Applies the commands that are not yet applied, in order. It writes nothing. */
export async function hear(run: Run, seen: Conversation, subject: Subject): Promise<Hearing> {
  const head = seen.pullRequest.head.commit;
  const lost = seen.botComment ? 'unreadable' : null;
  const stored = await trustedLedger(run, seen, subject);
  let ledger: Ledger = stored
    ? atHead(stored, head, seen.lastComment)
    : { ...emptyLedger(head, seen.lastComment), lost };
  const rulings: Ruling[] = [];
  const lastApplied = ledger.applied.at(-1) ?? 0;

  for (const comment of seen.commands.filter(({ id }) => id > lastApplied)) {
    // A refusal leaves the ledger as it is, so the reaction is its only record.
    const reactions = await reactionsTo(run, comment);
    if (reactions.includes('+1') && !seen.ledger) {
      ledger = passOver(ledger, comment);
    } else if (!reactions.includes('confused')) {
      const commenter = await identify(run, seen, subject, comment);
      // Later commands wait too: their meaning can depend on this one.
      if (!commenter) break;
      const ruled = rule(ledger, comment, commenter, subject);
      ledger = ruled.ledger;
      rulings.push(ruled.ruling);
    }
  }
  return { ledger: afterPush(ledger, run.push), rulings };
}

/** A `quit` that no run read before a push lands on the new head. Only the push's event can tell. */
function afterPush(ledger: Ledger, push: Run['push']): Ledger {
  const { commit, aborted, seenAfter } = ledger.head;
  const isOvertaken =
    push?.commit === commit &&
    aborted !== null &&
    aborted.comment <= seenAfter &&
    Date.parse(aborted.at) <= Date.parse(push.at);
  return isOvertaken ? { ...ledger, head: { ...ledger.head, aborted: null } } : ledger;
}

/** Reactions never decide. Without them, replies are still not repeated, and the ledger still holds. */
function reactionsTo(run: Run, { id }: CommandComment): Promise<string[]> {
  return run.github.reactions(id).catch((error: unknown) => {
    run.warn(messageOf(error));
    return [];
  });
}

/** For a comment that was applied to a ledger which is no longer there, or needed none. */
function passOver(ledger: Ledger, comment: CommandComment): Ledger {
  const lost = ledger.lost ?? (holdsDecision(comment) ? 'deleted' : null);
  return { ...ledger, applied: [comment.id], lost };
}

async function identify(
  run: Run,
  { pullRequest, commands }: Conversation,
  { settings }: Subject,
  { id, author: login }: CommandComment,
): Promise<Commenter | null> {
  const isAuthor = isSameLogin(login, pullRequest.author);
  const isTrustedBot = settings.trusted_bots.some((bot) => isSameLogin(bot, login));
  try {
    return {
      isAuthor,
      isTrustedBot,
      access: isTrustedBot ? 'none' : await run.github.accessOf(login),
    };
  } catch (error) {
    if (commands.some((waiting) => waiting.id >= id && mayReopen(waiting))) throw error;
    run.warn(`A command of ${login} is left for the next run. ${messageOf(error)}`);
    return null;
  }
}

function rule(
  before: Ledger,
  comment: CommandComment,
  commenter: Commenter,
  { settings, redact }: Subject,
): { ledger: Ledger; ruling: Ruling } {
  const origin = { by: comment.author, at: comment.createdAt, comment: comment.id };
  const ruling: Ruling = { comment, accepted: [], refusals: [] };
  const refuse = (refusal: Refusal): void => {
    if (isParticipant(commenter)) ruling.refusals.push(refusal);
  };
  let ledger = before;
  for (const command of comment.commands) {
    if (isRefusal(command)) {
      refuse(command);
      continue;
    }
    const recorded =
      'ids' in command
        ? { ...command, reason: shortened(redact(command.reason), MAX_REASON_LENGTH) }
        : command;
    const result =
      objectionTo(command, commenter, settings) ?? applyCommand(ledger, recorded, origin);
    if (isRefusal(result)) {
      refuse(result);
      continue;
    }
    const vouched = result.head.vouched || isWriter(commenter);
    ledger = { ...result, head: { ...result.head, vouched } };
    ruling.accepted.push(command);
  }
  return { ledger, ruling };
}
