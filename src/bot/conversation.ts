import { isDeepStrictEqual } from 'node:util';
import { parseCommands } from '../alignment/parse.js';
import type { AlignCommand, AlignVerb, Refusal } from '../alignment/command.js';
import { groupByEach } from '../core/group.js';
import { type Comment, isSameLogin, type PullRequest } from '../core/ports/github.js';
import type { Ledger } from '../alignment/ledger.js';
import { decodeLedger } from './ledger-text.js';
import type { Run } from './run.js';

export const COMMENT_MARKER = '<!-- pre-gauntlet -->';

const REPLY_MARKER = /^<!-- pre-gauntlet-reply ([\w-]+) -->/;

/** GitHub can date the last change of a comment that nobody edited a little after its creation. */
const EDIT_GRACE_MS = 5000;

export function replyMarker(key: string): string {
  return `<!-- pre-gauntlet-reply ${key} -->`;
}

export interface CommandComment extends Comment {
  commands: (AlignCommand | Refusal)[];
}

export function hasVerb({ commands }: CommandComment, ...verbs: AlignVerb[]): boolean {
  return commands.some((command) => 'verb' in command && verbs.includes(command.verb));
}

/** A pull request and its comments, as they were at one moment. */
export interface Conversation {
  pullRequest: PullRequest;
  /** The id of the newest comment, or 0. */
  lastComment: number;
  commands: CommandComment[];
  /** Comments that hold a command but were edited. Any writer can edit them, so they never count. */
  edited: CommandComment[];
  botComment: Comment | null;
  /** Null if there is no bot comment, or its ledger cannot be read. */
  ledger: Ledger | null;
  /** The keys of the bot's replies. */
  replies: Set<string>;
  /** The later copies of comments that two runs created at the same moment. */
  doubles: number[];
}

/** The key in the marker that a comment starts with, if it has one. */
function keysOf({ body }: Comment): string[] {
  if (body.startsWith(COMMENT_MARKER)) return [COMMENT_MARKER];
  return REPLY_MARKER.exec(body)?.slice(1) ?? [];
}

function isEdited({ createdAt, updatedAt }: Comment): boolean {
  return Date.parse(updatedAt) - Date.parse(createdAt) > EDIT_GRACE_MS;
}

/** The bot's comment, after someone has added text above its marker. */
function isShifted({ body, createdAt, updatedAt }: Comment): boolean {
  return createdAt !== updatedAt && body.includes(COMMENT_MARKER);
}

/**
 * Gives new entries the time of the comment's last write. Of `doubtful`, the comments up to that
 * second may have been written before it, so they do not count as answers to those entries.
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
  const own = comments.filter(isOwn);
  const copies = groupByEach(own, keysOf);
  const botComment = copies.get(COMMENT_MARKER)?.[0] ?? own.find(isShifted) ?? null;
  const ledger = botComment && decodeLedger(botComment.body, pullRequest.number);
  const commands = comments
    .filter((comment) => comment.author && !isOwn(comment))
    .map((comment) => ({ ...comment, commands: parseCommands(comment.body) }))
    .filter((comment) => comment.commands.length > 0);
  return {
    pullRequest,
    lastComment: comments.at(-1)?.id ?? 0,
    commands: commands.filter((comment) => !isEdited(comment)),
    edited: commands.filter(isEdited),
    botComment,
    ledger: botComment && ledger && dated(ledger, botComment, justWritten ? comments : []),
    replies: new Set(copies.keys()),
    doubles: [...copies.values()].flatMap((same) => same.slice(1)).map(({ id }) => id),
  };
}

/** Whether nothing that a verdict depends on has changed. `body` is what the run has just written. */
export function isUnchanged(earlier: Conversation, later: Conversation, body?: string): boolean {
  const stateOf = ({ pullRequest, commands }: Conversation, text?: string): unknown => {
    const { isOpen, isDraft, head, base, below, number } = pullRequest;
    const ledger = text === undefined ? undefined : decodeLedger(text, number);
    return [isOpen, isDraft, head.commit, base, below, commands.map(({ id }) => id), ledger];
  };
  return isDeepStrictEqual(
    stateOf(earlier, body ?? earlier.botComment?.body),
    stateOf(later, later.botComment?.body),
  );
}
