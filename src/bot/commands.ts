import { applyCommand } from '../alignment/apply.js';
import { type Commenter, isParticipant, isWriter, objectionTo } from '../alignment/permit.js';
import {
  type AlignCommand,
  isRefusal,
  type Refusal,
  repeated,
  type AlignVerb,
} from '../alignment/command.js';
import { messageOf } from '../core/errors.js';
import { atHead, emptyLedger, type Ledger } from '../alignment/ledger.js';
import { shortened } from '../core/wording.js';
import { type CommandComment, type Conversation, hasVerb } from './conversation.js';
import { commenterOf, trustedLedger } from './permissions.js';
import type { Run, Subject } from './run.js';

const MAX_REASON_LENGTH = 300;

/** The other commands change no verdict, and are also given where the bot has never commented. */
export function holdsDecision(comment: CommandComment): boolean {
  return hasVerb(comment, 'update', 'ack', 'ignore', 'undo', 'quit');
}

/** Whether it could turn a pass into a block. */
export function mayReopen(comment: CommandComment): boolean {
  return hasVerb(comment, 'undo', 'quit');
}

/** What became of the commands of one comment. */
export interface CommentOutcome {
  comment: CommandComment;
  accepted: AlignCommand[];
  /** Empty for a stranger, who gets no reply. */
  refusals: Refusal[];
}

/** These say nothing about the code, so base's commands need not run again for them. */
const WITHOUT_BUILD: ReadonlySet<AlignVerb> = new Set(['ack', 'ignore', 'undo', 'quit', 'help']);

export function asksForBuild({ accepted }: CommentOutcome): boolean {
  return accepted.some(({ verb }) => !WITHOUT_BUILD.has(verb));
}

export interface AppliedCommands {
  ledger: Ledger;
  outcomes: CommentOutcome[];
}

/** Applies the commands that are not yet applied, in order. It writes nothing. */
export async function applyNewCommands(
  run: Run,
  seen: Conversation,
  subject: Subject,
): Promise<AppliedCommands> {
  const head = seen.pullRequest.head.commit;
  const lost = seen.botComment ? 'unreadable' : null;
  const stored = await trustedLedger(run, seen, subject);
  let ledger: Ledger = stored
    ? atHead(stored, head, seen.lastComment)
    : { ...emptyLedger(head, seen.lastComment), lost };
  const outcomes: CommentOutcome[] = [];
  const lastApplied = ledger.applied.at(-1) ?? 0;

  for (const comment of seen.commands.filter(({ id }) => id > lastApplied)) {
    // A refusal leaves the ledger as it is, so the reaction is its only record. Without the
    // reactions, the ledger still holds and no reply is repeated.
    const reactions = await run.github.reactions(comment.id).catch((error: unknown): string[] => {
      run.warn(messageOf(error));
      return [];
    });
    if (reactions.includes('+1') && !seen.ledger) {
      // It was applied to a ledger that is no longer there, or needed none.
      const loss = ledger.lost ?? (holdsDecision(comment) ? 'deleted' : null);
      ledger = { ...ledger, applied: [comment.id], lost: loss };
    } else if (!reactions.includes('confused')) {
      const { id, author } = comment;
      const commenter = await commenterOf(run, seen, subject, author).catch((error: unknown) => {
        if (seen.commands.some((waiting) => waiting.id >= id && mayReopen(waiting))) throw error;
        run.warn(`A command of ${author} is left for the next run. ${messageOf(error)}`);
      });
      // Later commands wait too: their meaning can depend on this one.
      if (!commenter) break;
      const [next, outcome] = applyComment(ledger, comment, commenter, subject);
      ledger = next;
      outcomes.push(outcome);
    }
  }
  return { ledger: afterPush(ledger, run.push), outcomes };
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

function applyComment(
  before: Ledger,
  comment: CommandComment,
  commenter: Commenter,
  { settings, redact }: Subject,
): [Ledger, CommentOutcome] {
  const origin = { by: comment.author, at: comment.createdAt, comment: comment.id };
  const accepted: AlignCommand[] = [];
  let ledger = before;
  const apply = (command: AlignCommand): Refusal[] => {
    const objection = objectionTo(command.verb, commenter, settings);
    if (objection) return [{ reason: objection, instead: repeated(command) }];
    const reason = 'ids' in command && shortened(redact(command.reason), MAX_REASON_LENGTH);
    const result = applyCommand(ledger, { ...command, ...(reason && { reason }) }, origin);
    if (isRefusal(result)) return [result];
    const vouched = result.head.vouched || isWriter(commenter);
    ledger = { ...result, head: { ...result.head, vouched } };
    accepted.push(command);
    return [];
  };
  const refusals = comment.commands.flatMap((it) => (isRefusal(it) ? it : apply(it)));
  return [ledger, { comment, accepted, refusals: isParticipant(commenter) ? refusals : [] }];
}
