import { isDeepStrictEqual } from 'node:util';
import type { Ledger } from '../alignment/ledger.js';
import { sha256 } from '../core/digest.js';
import { messageOf } from '../core/errors.js';
import {
  type CheckRun,
  type CommitStatus,
  LockedError,
  type PullRequest,
} from '../core/ports/github.js';
import { COMMENT_MARKER, type Conversation, replyMarker } from './conversation.js';
import { type Desired, LABELS } from './desired.js';
import { encodeLedger } from './ledger-text.js';
import type { Run } from './run.js';

// Each writer compares what is shown with what should be, and writes only the difference.

const MAX_COMMENT_BYTES = 65_000;

/** Labels, reactions and the check run never decide, so failing to write one is a warning. */
export async function decorate(run: Run, write: () => Promise<void>): Promise<void> {
  try {
    await write();
  } catch (error) {
    run.warn(messageOf(error));
  }
}

/** A locked conversation changes no verdict. Gives false, with a warning, if it refused the write. */
function unlessLocked(run: Run, write: Promise<void>): Promise<boolean> {
  return write.then(
    () => true,
    (error: unknown) => {
      if (!(error instanceof LockedError)) throw error;
      run.warn(error.message);
      return false;
    },
  );
}

export function markPending({ github }: Run, commit: string): Promise<void> {
  return github.setStatus(commit, { state: 'pending', description: 'Checking' });
}

function showsStatus(shown: CommitStatus | null, status: CommitStatus): boolean {
  return shown?.state === status.state && shown.description === status.description;
}

export async function ensureStatus(
  { github }: Run,
  commit: string,
  shown: CommitStatus | null,
  want: CommitStatus,
): Promise<void> {
  const hasPassed = isDeepStrictEqual(shown?.passed ?? [], want.passed ?? []);
  if (!showsStatus(shown, want) || !hasPassed) await github.setStatus(commit, want);
}

/** A checksum of the findings and the text, so that a comment which someone has edited is restored. */
function seal(key: string, text: string): string {
  return `<!-- pre-gauntlet-seal ${sha256(key + text).slice(0, 16)} -->`;
}

/** Without the output of failed commands, which varies, and the undefined fields that JSON drops. */
function comparable({ head, ...ledger }: Ledger): unknown {
  return JSON.parse(JSON.stringify([ledger, { ...head, failed: Object.keys(head.failed).sort() }]));
}

function showsComment({ botComment, ledger }: Conversation, want: Desired['comment']): boolean {
  if (!botComment) return !want.isNeeded;
  const [, , shownSeal, , ...text] = botComment.body.split('\n');
  return (
    shownSeal === seal(want.key, text.join('\n')) &&
    isDeepStrictEqual(ledger && comparable(ledger), comparable(want.ledger))
  );
}

/** `written` is the new body, if there is one. A locked conversation leaves the comment outdated. */
export async function ensureComment(
  run: Run,
  seen: Conversation,
  want: Desired['comment'],
): Promise<{ isCurrent: boolean; written?: string }> {
  if (showsComment(seen, want)) return { isCurrent: true };
  const { number } = seen.pullRequest;
  const ledger = encodeLedger(want.ledger, number);
  const text = want.render(MAX_COMMENT_BYTES - ledger.length);
  const body = [COMMENT_MARKER, ledger, seal(want.key, text), '', text].join('\n');
  const write = seen.botComment
    ? run.github.editComment(seen.botComment.id, body)
    : run.github.createComment(number, body);
  return (await unlessLocked(run, write))
    ? { isCurrent: true, written: body }
    : { isCurrent: false };
}

export async function ensureReply(
  run: Run,
  { pullRequest, replies }: Conversation,
  key: string,
  text: string,
): Promise<void> {
  if (replies.has(key)) return;
  const body = `${replyMarker(key)}\n${text}`;
  await unlessLocked(run, run.github.createComment(pullRequest.number, body));
}

export async function ensureNoDoubles(run: Run, { doubles }: Conversation): Promise<void> {
  for (const id of doubles) await decorate(run, () => run.github.deleteComment(id));
}

export async function ensureReport(run: Run, commit: string, want: CheckRun | null): Promise<void> {
  // If the check runs cannot be listed, a second report is better than none.
  if (!want || (await showsReport(run, commit, want).catch(() => false))) return;
  await decorate(run, () => run.github.createCheckRun(commit, want));
}

async function showsReport(run: Run, commit: string, want: CheckRun): Promise<boolean> {
  // A key starts with the pull request's number, since several can share a head.
  const owner = (key: string): string | undefined => key.split(':')[0];
  const keys = await run.github.checkRunKeys(commit);
  return keys.find((key) => owner(key) === owner(want.key)) === want.key;
}

function gateLabels({ labels }: PullRequest): string[] {
  return labels.filter((label) => Object.values<string>(LABELS).includes(label.toLowerCase()));
}

export function showsLabel(pullRequest: PullRequest, want: string | null): boolean {
  return gateLabels(pullRequest).join().toLowerCase() === (want ?? '');
}

/** Adds only after it has removed, so that the two labels are never there together. */
export async function ensureLabels(
  run: Run,
  pullRequest: PullRequest,
  want: string | null,
): Promise<void> {
  const shown = gateLabels(pullRequest);
  const wrong = shown.filter((label) => label.toLowerCase() !== want);
  await decorate(run, async () => {
    for (const label of wrong) await run.github.removeLabel(pullRequest.number, label);
    if (want && wrong.length === shown.length) await run.github.addLabel(pullRequest.number, want);
  });
}

/** The applied comments that lack their 👍. It is given in order, so the search stops at the newest one. */
async function unconfirmed(run: Run, seen: Conversation, applied: number[]): Promise<number[]> {
  const present = applied.filter((id) => seen.commands.some((comment) => comment.id === id));
  const missing: number[] = [];
  for (const id of present.toReversed()) {
    if ((await run.github.reactions(id)).includes('+1')) break;
    missing.unshift(id);
  }
  return missing;
}

export async function ensureReactions(
  run: Run,
  seen: Conversation,
  applied: number[],
): Promise<void> {
  await decorate(run, async () => {
    for (const id of await unconfirmed(run, seen, applied)) await run.github.react(id, '+1');
  });
}

/** A new block gets a reply of its own, since an edit of the bot's comment notifies nobody. */
export async function ensureAlert(run: Run, seen: Conversation, want: Desired): Promise<void> {
  const { alert, comment } = want;
  const key = `blocked-${sha256(seen.pullRequest.head.commit + comment.key).slice(0, 16)}`;
  if (alert) await decorate(run, () => ensureReply(run, seen, key, alert));
}

export async function showsAll(
  run: Run,
  seen: Conversation,
  status: CommitStatus | null,
  want: Desired,
): Promise<boolean> {
  const showsDecoration = async (): Promise<boolean> =>
    (await unconfirmed(run, seen, want.comment.ledger.applied)).length === 0 &&
    (!want.checkRun || (await showsReport(run, seen.pullRequest.head.commit, want.checkRun)));
  return (
    showsStatus(status, want.status) &&
    showsComment(seen, want.comment) &&
    showsLabel(seen.pullRequest, want.label) &&
    seen.doubles.length === 0 &&
    // If these cannot be read, their writers will say so.
    (await showsDecoration().catch(() => false))
  );
}
