import type { Item } from './spec.js';

/** Code that a spec shows: a code block, one file's part of it, or an import in a code span. */
export interface Listing extends Item {
  /** Its first character is on `line`. */
  text: string;
  /** The word after its fence. Empty if there is none. */
  language: string;
  /**
   * `proposed` is to be written, `quoted` is said to stand in its file as it is, and `outlined`
   * sums up what its file declares.
   */
  role: 'proposed' | 'quoted' | 'outlined';
  /** As written. It is meant for one of these, or for a file that is not known if there are none. */
  files: string[];
  /** Its own comment or its introduction names the file, and not just its section. */
  isNamed: boolean;
}

/** What a sentence says of a name in the code. */
export interface NameClaim extends Item {
  /** As written, such as `Cart.total()`. */
  text: string;
  /** Its last part. */
  name: string;
  /** It is called existing or new, is placed in a file, or is written as a member or a type. */
  says: 'exists' | 'new' | 'in file' | 'member' | 'type';
  /** The files that the sentence names, as written. */
  files: string[];
}
