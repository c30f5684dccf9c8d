import type { Intent, Step } from '../spec/spec.js';
import { intentOf, writesInto } from '../spec/steps.js';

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
  /** The existing file that it names, or null. */
  path: string | null;
  /**
   * The file that it means, even one still to be created or gone since the anchor.
   * Null for a folder, a glob or an ambiguous name.
   */
  targetPath: string | null;
  /** How `locate` found it, as `explain` prints it. */
  strategy?: string;
  /** Null if it exists or may exist. */
  absence: Absence | null;
  /** Set on the last reference of a spec that has more than `max_matches`. */
  isLastFollowed?: true;
}

/** The report's word for what a line does. To write into a file that is not there is to create it. */
export function intentOfReference(reference: Reference): Intent {
  const isNew = reference.absence !== null && reference.shape !== 'folder';
  return isNew && writesInto(reference) ? 'create' : intentOf(reference);
}

export function willCreate(reference: Reference): boolean {
  return intentOfReference(reference) === 'create';
}

export function willChange(reference: Reference): boolean {
  return intentOfReference(reference) === 'modify';
}

export function willDelete({ action }: Reference): boolean {
  return action === 'delete';
}

/** It creates, changes or deletes the file, and does not just mention it. */
export function willTouch(reference: Reference): boolean {
  return intentOf(reference) !== 'mention';
}
