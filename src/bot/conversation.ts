import { isDeepStrictEqual } from 'node:util';
import { parseCommands } from '../alignment/parse.js';
import type { AlignCommand, Refusal } from '../alignment/command.js';
import { type Comment, isSameLogin, type PullRequest } from '../core/ports/github.js';
import type { Ledger } from '../alignment/ledger.js';
import { decodeLedger } from './ledger-text.js';
import type { Run } from './run.js';

export const COMMENT_MARKER = '<!-- pre-gauntlet -->';

const REPLY_MARKER = /^<!-- pre-gauntlet-reply ([\w-]+) -->/;

export function replyMarker(key: string): string {
  return `<!-- pre-gauntlet-reply ${key} -->`;
}

export interface CommandComment extends Comment {
  commands: (AlignCommand | Refusal)[];
}

/** A pull request and its comments, as they were at one moment. */
export interface Conversation {
  pullRequest: PullRequest;
  /** The id of the newest comment, or 0. */
  lastComment: number;
  commands: CommandComment[];
  botComment: Comment | null;
  /** Null if there is no bot comment, or its ledger cannot be read. */
  ledger: Ledger | null;
  /** The keys of the bot's replies. */
  replies: Set<string>;
  /** Comments that two runs created at the same moment, all but the first. */
  doubles: number[];
}

function keyOf({ body }: Comment): string | undefined {
  return body.startsWith(COMMENT_MARKER) ? COMMENT_MARKER : REPLY_MARKER.exec(body)?.[1];
}

/**
 * The blockers that the comment's last write listed were listed at the time of that write. A run
 * that has just written also knows that comments of that same second may have come first.
 */
function dated(ledger: Ledger, botComment: Comment, doubtful: Comment[]): Ledger {
  const listedAt = botComment.updatedAt;
  const last = doubtful.findLast(({ createdAt }) => Date.parse(createdAt) <= Date.parse(listedAt));
  const entries = ledger.entries.map((entry) => {
    const listedAfter = Math.max(entry.listedAfter, botComment.id, last?.id ?? 0);
    return entry.listedAt === null ? { ...entry, listedAt, listedAfter } : entry;
  });
  return { ...ledger, entries };
}

export async function readConversation(
  { github, botLogin }: Run,
  pullRequest: PullRequest,
  { justWritten = false } = {},
): Promise<Conversation> {
  const comments = pullRequest.isOpen ? await github.comments(pullRequest.number) : [];
  const isOwn = ({ author }: Comment): boolean => isSameLogin(author, botLogin);
  const own = comments.filter((comment) => isOwn(comment) && keyOf(comment));
  const keys = own.map((comment) => keyOf(comment) ?? '');
  const botComment = own[keys.indexOf(COMMENT_MARKER)] ?? null;
  const ledger = botComment && decodeLedger(botComment.body, pullRequest.number);
  return {
    pullRequest,
    lastComment: comments.at(-1)?.id ?? 0,
    commands: comments
      .filter((comment) => comment.author && !isOwn(comment))
      .filter(({ createdAt, updatedAt }) => createdAt === updatedAt)
      .map((comment) => ({ ...comment, commands: parseCommands(comment.body) }))
      .filter(({ commands }) => commands.length > 0),
    botComment,
    ledger: botComment && ledger && dated(ledger, botComment, justWritten ? comments : []),
    replies: new Set(keys),
    doubles: own.filter((_, index) => keys.indexOf(keys[index] ?? '') < index).map(({ id }) => id),
  };
}

/** Whether all that a verdict rests on is as it was, given the body that the bot's comment should have. */
export function isUnchanged(earlier: Conversation, later: Conversation, body?: string): boolean {
  const grounds = ({ pullRequest, commands }: Conversation, text?: string): unknown => {
    const { isOpen, isDraft, head, base, number } = pullRequest;
    const ledger = text === undefined ? undefined : decodeLedger(text, number);
    return [isOpen, isDraft, head.commit, base, commands.map(({ id }) => id), ledger];
  };
  return isDeepStrictEqual(
    grounds(earlier, body ?? earlier.botComment?.body),
    grounds(later, later.botComment?.body),
  );
}
