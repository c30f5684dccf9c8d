import { distance } from 'fastest-levenshtein';
import { differingWord, isSwap } from './correction.js';

const MAX_LENGTH = 200;

/** A bit for each character that occurs. One edit sets at most one, and clears at most one. */
function charactersOf(text: string): number {
  let bits = 0;
  for (let at = 0; at < text.length; at++) bits |= 1 << (text.charCodeAt(at) % 31);
  return bits;
}

function hasAtMost(count: number, bits: number): boolean {
  return bits === 0 || (count > 0 && hasAtMost(count - 1, bits & (bits - 1)));
}

/** `setUser` is no slip for `getUser`, nor `decode` for `encode`, nor `lexer.h` for `lexer.c`. */
function isOtherWord(name: string, near: string): boolean {
  const pair = differingWord(name, near);
  if (!pair || !/^\p{L}/u.test(pair.typed) || pair.typed.at(0) === pair.meant.at(0)) return false;
  return !isSwap(pair) && pair.typed !== pair.meant.slice(1) && pair.meant !== pair.typed.slice(1);
}

/** Prepares `nearSpelling` for many names. Most candidates are ruled out by their characters alone. */
export function spellerOf(candidates: readonly string[]): (name: string) => string | null {
  const known = [...new Set(candidates)].map((written) => {
    const text = written.toLowerCase();
    return { written, text, bits: charactersOf(text) };
  });
  return (name) => {
    if (name.length > MAX_LENGTH) return null;
    const allowed = name.length > 4 ? 2 : 1;
    const sought = name.toLowerCase();
    const own = charactersOf(sought);
    const isNear = ({ text, bits }: (typeof known)[number]): boolean =>
      hasAtMost(allowed, own & ~bits) &&
      hasAtMost(allowed, bits & ~own) &&
      distance(text, sought) <= allowed;
    const first = known.find(isNear);
    if (!first || first !== known.findLast(isNear)) return null;
    return isOtherWord(name, first.written) ? null : first.written;
  };
}

/** The one candidate that `name` could be a slip for; null if there is none or more than one. */
export function nearSpelling(name: string, candidates: readonly string[]): string | null {
  return spellerOf(candidates)(name);
}

/** As `nearSpelling`, for one letter inside. An end or a digit, as in `IUserStore` or `CartV2`, is mostly meant. */
export function innerSlipFor(name: string, candidates: readonly string[]): string | null {
  const outline = (text: string): string =>
    text.slice(0, 2) + text.replace(/\D/g, '') + text.slice(-2);
  const close = candidates.filter(
    (it) =>
      Math.abs(it.length - name.length) <= 1 &&
      outline(it) === outline(name) &&
      distance(it, name) === 1,
  );
  return nearSpelling(name, close);
}
