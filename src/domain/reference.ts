import type { Claim } from './spec.js';

/** A claim that was placed in the repository. */
export interface Reference extends Claim {
  /** The existing file that it names, or null. */
  path: string | null;
  /**
   * The file that it means, even one still to be created or gone since the anchor.
   * Null for a folder, a glob or an ambiguous name.
   */
  meant: string | null;
}
