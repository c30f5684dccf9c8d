import { distance } from 'fastest-levenshtein';

/** A repair that needs no judgement: text of a spec, and what it must say instead. */
export interface Correction {
  written: string;
  replacement: string;
}

const WORD_START = /^.$|[\s/:_-].$|[A-Z]$/;

function swapped(text: string, at: number): string {
  return text.slice(0, at) + text.charAt(at + 1) + text.charAt(at) + text.slice(at + 2);
}

/**
 * Whether the two differ by letter case, one character or one swap. Another digit or another first
 * letter makes another name: `v1` and `v2`, `getUser` and `setUser`.
 */
export function isSlip(written: string, meant: string): boolean {
  const [one, other] = [written.toLowerCase(), meant.toLowerCase()];
  if (one === other) return true;
  if (one.replace(/\D/g, '') !== other.replace(/\D/g, '')) return false;
  let at = 0;
  while (one[at] === other[at]) at++;
  if (swapped(one, at) === other) return true;
  const isOtherWord = one.length === other.length && WORD_START.test(meant.slice(0, at + 1));
  return !isOtherWord && distance(one, other) === 1;
}

/** For a rule that has found the one near name. Undefined unless the difference is a slip. */
export function respelling(written: string, near: string | null): Correction | undefined {
  return near !== null && isSlip(written, near) ? { written, replacement: near } : undefined;
}
