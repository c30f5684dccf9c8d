import * as z from 'zod/mini';
import { textDigest } from '../../core/digest.js';
import { shortened } from '../../core/wording.js';
import type { SpecSet } from '../../facts/specs/checked.js';
import type { SpecDocument } from '../../spec/spec.js';
import type { ModelUsage } from '../usage.js';
import type { Rating } from './critique.js';

const MAX_REMEMBERED_BLOCKERS = 20;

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

/** The blockers that the last round left, one sentence each. */
export function risksOf(rounds: Round[]): string[] {
  return blockersOf(rounds.at(-1)).map((it) => [it.title, it.message].filter(Boolean).join(': '));
}

export function toRemember({ path, text }: SpecDocument, rounds: Round[]): Debate {
  const risks = risksOf(rounds).slice(0, MAX_REMEMBERED_BLOCKERS);
  const blockers = risks.map((risk) => shortened(risk, 300));
  return { spec: path, digest: textDigest(text), rounds: rounds.length, blockers };
}

/** The debates whose spec is unchanged. A disabled document counts, as it can be planned from. */
export function standingDebates(debates: Debate[], { specs, disabled }: SpecSet): Debate[] {
  const documents = [...specs.map(({ document }) => document), ...disabled];
  return debates.filter(({ spec, digest }) =>
    documents.some(({ path, text }) => path === spec && textDigest(text) === digest),
  );
}
