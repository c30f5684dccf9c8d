import type { FileAction } from '../spec.js';

/** The grammar's short names for what a line can say of a file. */
export const EFFECTS = {
  /** Plainly a new file. */
  create: { action: 'create', expects: 'absent', confidence: 'certain' },
  /** Shows it in a layout or as an output. */
  sketch: { action: 'create', expects: 'either', confidence: 'guess' },
  /** Plainly changes an existing file. */
  modify: { action: 'change', expects: 'present', confidence: 'certain' },
  /** Seems to change an existing file, but the wording leaves doubt. */
  edit: { action: 'change', expects: 'present', confidence: 'likely' },
  /** Puts something in the file, and creates it if need be. */
  touch: { action: 'change', expects: 'either', confidence: 'likely' },
  /** Says outright that the file is created if it is not there. */
  ensure: { action: 'change', expects: 'either', confidence: 'certain' },
  /** Lists it among the files of the work, new or not. */
  list: { action: 'change', expects: 'either', confidence: 'guess' },
  delete: { action: 'delete', expects: 'present', confidence: 'certain' },
  /** Says that it goes or went, so its absence is no surprise. */
  retire: { action: 'delete', expects: 'either', confidence: 'likely' },
  /** Treats it as existing. */
  cite: { action: 'read', expects: 'present', confidence: 'likely' },
  /** Says what it lacks, and so implies that it exists. */
  imply: { action: 'read', expects: 'present', confidence: 'guess' },
  /** Offers it as reading, whatever is noted beside it. */
  background: { action: 'read', expects: 'either', confidence: 'guess' },
  mention: { action: 'read', expects: 'either', confidence: 'guess' },
  /** Negated, conditional, quoted, or about the past or another project. */
  aside: { action: 'read', expects: 'either', confidence: 'guess' },
} as const satisfies Record<string, FileAction>;

export type Stance = keyof typeof EFFECTS;

export interface Reading {
  stance: Stance;
  /** What decided it. Null if the line says nothing itself, and takes what stands around it. */
  cue: string | null;
}

/** For a cue: the phrase in quotes, with a gap for each name or piece of code. */
export function quoted(phrase: string): string {
  return `"${phrase.replace(/[§¤]/g, '…').replace(/ (?=[,:)\]])|(?<=[([]) /g, '')}"`;
}
