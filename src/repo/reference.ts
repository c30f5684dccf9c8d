import type { Intent, Step } from '../spec/spec.js';

/** A path of this repository for which there is no file. */
export interface Absence {
  /** From the root, or as far as the spec spells it. */
  path: string;
  /** How this spec or a sibling brings it about: outright, by writing into it, or in a layout. */
  origin: 'create' | 'touch' | 'sketch' | null;
  /** Its first folder is one of the repository's, so it is unlikely to be another project's. */
  isLocal: boolean;
  /** In an unknown folder: someone's notes, or code in a language that a large repository lacks. */
  isForeign: boolean;
}

/** A step that was placed in the repository. */
export interface Reference extends Step {
  /** As the report has it. To write into a file that is not there is to create it. */
  intent: Intent;
  /** The existing file that it names, or null. */
  path: string | null;
  /**
   * The file that it means, even one still to be created or gone since the anchor.
   * Null for a folder, a glob or an ambiguous name.
   */
  meant: string | null;
  /** How `locate` found it, as `explain` prints it. */
  strategy?: string;
  /** Null if it exists or may exist. */
  absence: Absence | null;
  /** Set on the last reference of a spec that has more than `max_matches`. */
  isLastFollowed?: true;
}
