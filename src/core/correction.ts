import { distance } from 'fastest-levenshtein';

/** Text of a spec, and what it should say instead. The engine decides whether that is certain. */
export interface Correction {
  written: string;
  replacement: string;
  /** A misspelt name of code, a misspelt path, a path that git renamed, or a line that moved. */
  kind: 'name' | 'path' | 'rename' | 'line';
}

/** The one word in which two names differ, in lower case. */
export interface Typo {
  typed: string;
  meant: string;
}

/** Words, and each other character. */
const PIECE = /\p{Lu}+(?!\p{Ll})|\p{Lu}?\p{Ll}+|./gu;

/** Shorter words are too often abbreviations: `usr`, `repo` beside `redo`. */
const MIN_LENGTH = { swapped: 4, edited: 5 };

export function isSwap({ typed, meant }: Typo): boolean {
  const at = typed.split('').findIndex((letter, index) => letter !== meant[index]);
  const swapped =
    typed.slice(0, at) + typed.charAt(at + 1) + typed.charAt(at) + typed.slice(at + 2);
  return at >= 0 && swapped === meant;
}

/** Null unless the two differ in exactly one word. */
export function differingWord(written: string, replacement: string): Typo | null {
  const [ours, theirs] = [written.match(PIECE) ?? [], replacement.match(PIECE) ?? []];
  const pairs = ours
    .map((typed, at) => ({ typed: typed.toLowerCase(), meant: theirs[at]?.toLowerCase() ?? '' }))
    .filter(({ typed, meant }) => typed !== meant);
  return ours.length === theirs.length && pairs.length === 1 ? (pairs[0] ?? null) : null;
}

/**
 * A swap, or one wrong letter inside a word. At either end of a word, a letter is mostly meant:
 * `users`, `authz`, `oauth`.
 */
export function typoIn(written: string, replacement: string): Typo | null {
  const typo = differingWord(written, replacement);
  if (!typo) return null;
  const { typed, meant } = typo;
  if (isSwap(typo)) return meant.length >= MIN_LENGTH.swapped ? typo : null;
  const isInside = typed.at(0) === meant.at(0) && typed.at(-1) === meant.at(-1);
  return isInside && meant.length >= MIN_LENGTH.edited && distance(typed, meant) === 1
    ? typo
    : null;
}

export function differsInCase(one: string, other: string): boolean {
  return one !== other && one.toLowerCase() === other.toLowerCase();
}

/** For a rule that has found the one near name of code. Undefined unless it may be a slip. */
export function respelling(written: string, near: string | null): Correction | undefined {
  if (near === null) return undefined;
  // `user`, `User` and `USER` are three things.
  const isRecased = differsInCase(written, near) && written.slice(0, 2) === near.slice(0, 2);
  return isRecased || typoIn(written, near)
    ? { written, replacement: near, kind: 'name' }
    : undefined;
}
