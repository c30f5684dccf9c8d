import * as z from 'zod/mini';
import { textDigest } from '../../core/digest.js';
import type { SpecSet } from '../../engine/change.js';
import type { Rating } from '../critique.js';
import type { ModelUsage } from '../review/result.js';

/** A debate that ended with blockers, remembered while its spec stays the same. */
export const debateSchema = z.object({
  spec: z.string(),
  digest: z.string(),
  rounds: z.int(),
  blockers: z.array(z.string()),
});
export type Debate = z.infer<typeof debateSchema>;

export interface Remark {
  severity: Rating;
  /** `Critic`, or the rule that raised it. */
  from: string;
  title: string;
  message: string;
  /** Equal for the same remark in another round. */
  key: string;
}

export interface Round {
  /** Gravest first. */
  remarks: Remark[];
}

export interface Auction {
  /** Counted from 1. */
  winner: number;
  reason: string;
}

/** How a debate went. All of its text is redacted. */
export interface DebateOutcome {
  spec: string;
  ending: 'approved' | 'stalled' | 'capped' | 'out-of-time';
  /** The last draft. */
  plan: string;
  rounds: Round[];
  auction: Auction | null;
  usage: ModelUsage;
  /** What to remember for `PLAN_NOT_CONVERGED`; null once approved. */
  unconverged: Debate | null;
}

export function blockersOf(round: Round | undefined): Remark[] {
  return round?.remarks.filter(({ severity }) => severity === 'BLOCKER') ?? [];
}

/** The debates whose spec is unchanged. A disabled document counts, as it can be planned from. */
export function standingDebates(debates: Debate[], { specs, disabled }: SpecSet): Debate[] {
  const documents = [...specs.map(({ document }) => document), ...disabled];
  return debates.filter(({ spec, digest }) =>
    documents.some(({ path, text }) => path === spec && textDigest(text) === digest),
  );
}
