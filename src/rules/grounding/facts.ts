import type { Reference } from '../../repo/reference.js';
import type { Commit } from '../../core/ports/repository.js';
import type { CitedCode, CitedLines } from '../../spec/spec.js';

/** A file that a spec needs and that is on neither base nor the branch. */
export interface MissingFile {
  spec: string;
  reference: Reference;
  /** The line plainly changes it, and nothing suggests where it might come from. */
  isCertain: boolean;
  /** The recent commit of base that deleted or renamed it. */
  removedBy: Commit | null;
  suggestion: string | null;
}

/** A reference that says what a file holds, and where the file disagrees. */
export type BrokenCitation = { spec: string; reference: Reference; path: string } & (
  | { kind: 'no-symbol'; code: CitedCode }
  | { kind: 'no-line'; lines: CitedLines; lineCount: number }
  | {
      kind: 'moved';
      lines: CitedLines;
      code: CitedCode;
      /** What the first cited line holds. */
      found: string;
      /** The line that holds the code, if any does. */
      now: number | null;
    }
);

export interface Grounding {
  missing: MissingFile[];
  citations: BrokenCitation[];
}
