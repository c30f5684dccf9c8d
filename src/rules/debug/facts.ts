import type { Reproduction } from '../../engine/memo.js';

export interface DebugFacts {
  spec: string;
  /** Front matter `observed_commit`, and the commit that it names in this repository. */
  observed: { written: string; commit: string | null; line: number } | null;
  /** When the evidence was gathered, and the line that says so. */
  evidenceAt: { written: string; time: Date | null; line: number } | null;
  /** The tree that `repro` ran on holds the branch's own code, which may be the fix. */
  ranOnBranchCode: boolean;
  reproLine: number;
  /** Null when the spec gives no `repro`. */
  reproduction: Reproduction | null;
}
