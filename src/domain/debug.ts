import type { Reproduction } from './memo.js';

export interface DebugFacts {
  spec: string;
  /** Front matter `observed_commit`, and the commit that it names in this repository. */
  observed: { written: string; commit: string | null } | null;
  /** When the evidence was gathered, and the line that says so. */
  evidenceAt: { time: Date; line: number } | null;
  /** Null when the spec gives no `repro`. */
  reproduction: Reproduction | null;
}
