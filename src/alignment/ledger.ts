import * as z from 'zod/mini';
import { commandResultSchema } from '../core/ports/runner.js';
import { emptyMemo, memoSchema } from '../engine/memo.js';

/** Open pull requests hold ledgers of earlier releases: add fields with defaults, or raise this. */
export const LEDGER_VERSION = 1;

const originSchema = z.object({
  by: z.string(),
  at: z.string(),
  /** Comment ids rise, so they order what the clock's whole seconds cannot. */
  comment: z.int(),
});
/** Who gave a command, when, and in which comment. */
export type Origin = z.infer<typeof originSchema>;

const entrySchema = z.object({
  hash: z.string(),
  /** Shortened hashes: the blocker's aliases, those that it had before, and those of its parts. */
  aliases: z._default(z.array(z.string()), []),
  former: z._default(z.array(z.string()), []),
  parts: z._default(z.array(z.string()), []),
  /** The same for all blockers that one rule raises on one subject, whatever their evidence. */
  topic: z._default(z.nullable(z.string()), null),
  title: z.string(),
  /** The id of the last comment that was written before the blocker was listed. */
  listedAfter: z.int(),
  /** When, by GitHub's clock. Null until the bot has read its own comment again. */
  listedAt: z.nullable(z.string()),
  /** For drift: the spec's digest when it was listed, and whether `ack` can settle it. */
  drift: z.nullable(
    z.object({
      specDigest: z.string(),
      fileExists: z.boolean(),
      /** Shortened hashes of the expectations that it broke. */
      broken: z._default(z.array(z.string()), []),
    }),
  ),
  /** The last check no longer found it. */
  gone: z.boolean(),
  /** A `fix` or an `update`. It counts once a check agrees. */
  repair: z.nullable(z.extend(originSchema, { resolution: z.enum(['FIX_CODE', 'UPDATE_SPEC']) })),
  /** An `ack` or an `ignore`. */
  waiver: z.nullable(
    z.extend(originSchema, { resolution: z.enum(['ACKNOWLEDGE', 'IGNORE']), reason: z.string() }),
  ),
});
/** One blocker that was listed, and what people decided about it. */
export type Entry = z.infer<typeof entrySchema>;

export const ledgerSchema = z.object({
  version: z.literal(LEDGER_VERSION),
  entries: z.array(entrySchema),
  /** The latest comments whose commands were applied, oldest first. */
  applied: z.array(z.int()),
  /** Keys of the suggestions that were offered and still apply. */
  suggested: z._default(z.array(z.string()), []),
  /** Why earlier decisions are missing. The comment says so until the next push. */
  lost: z.nullable(z.enum(['deleted', 'unreadable'])),
  /** What holds for one head commit only. */
  head: z.object({
    commit: z.string(),
    /** The last comment that was there when a run first saw this head. */
    seenAfter: z._default(z.int(), 0),
    aborted: z.nullable(originSchema),
    /** Hashes of base's failures that a build of the merged tree did not have. */
    repaired: z.array(z.string()),
    /** Base's commands that failed, redacted, so that a decision needs no build. */
    failed: z._default(z.record(z.string(), commandResultSchema), {}),
    /** Someone with write access gave a command, so a fork may cost a model's review. */
    vouched: z.boolean(),
  }),
  memo: memoSchema,
});
export type Ledger = z.infer<typeof ledgerSchema>;

function freshHead(commit: string, seenAfter: number): Ledger['head'] {
  return { commit, seenAfter, aborted: null, repaired: [], failed: {}, vouched: false };
}

export function emptyLedger(head: string, lastComment = 0): Ledger {
  return {
    version: LEDGER_VERSION,
    entries: [],
    applied: [],
    suggested: [],
    lost: null,
    head: freshHead(head, lastComment),
    memo: emptyMemo(),
  };
}

/** Forgets what held for another head. */
export function atHead(ledger: Ledger, commit: string, lastComment = 0): Ledger {
  if (ledger.head.commit === commit) return ledger;
  const memo = { ...ledger.memo, reproductions: [] };
  return { ...ledger, lost: null, head: freshHead(commit, lastComment), memo };
}
