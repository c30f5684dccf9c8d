import { distance } from 'fastest-levenshtein';
import { nearSpelling } from '../core/spelling.js';
import { partsOfName } from '../core/words.js';

/** A type is not offered for a function, nor a public name for a private one. */
function styleOf(name: string): string {
  return /^[A-Z]/.test(name) ? 'upper' : name.startsWith('_') ? 'private' : 'lower';
}

/** Zero if each has a word that the other lacks, as `SendAsync` and `EmitAsync`: they mean two things. */
function sharedShare(one: string[], other: string[]): number {
  const isAlike = (a: string, b: string): boolean =>
    a === b || (Math.min(a.length, b.length) > 3 && (a.startsWith(b) || b.startsWith(a)));
  const shared = one.filter((part) => other.some((it) => isAlike(part, it))).length;
  if (shared < Math.min(one.length, other.length)) return 0;
  return shared / Math.max(one.length, other.length, 1);
}

/** The real name that `name` is a slip for, or else the one that only adds or drops some words. */
export function nearestName(name: string, candidates: readonly string[]): string | null {
  const others = [...new Set(candidates)].filter((it) => it !== name);
  const parts = partsOfName(name);
  const [best, second] = others
    .filter((it) => styleOf(it) === styleOf(name))
    .map((it) => ({ it, share: sharedShare(parts, partsOfName(it)), edits: distance(it, name) }))
    .filter(({ share }) => share >= 0.5)
    .sort((a, b) => b.share - a.share || a.edits - b.edits);
  const isTie = best?.edits === second?.edits && best?.share === second?.share;
  return nearSpelling(name, others) ?? (best && !isTie ? best.it : null);
}

/** The shortest of these types whose name differs from this one in a single word. */
export function oneWordOff(name: string, types: readonly string[]): string | null {
  const words: string[] = name.match(/[A-Z][a-z\d]*/g) ?? [];
  if (words.join('') !== name) return null;
  const variants = words.map((_, at) => words.with(at, '(?:[A-Z][a-z\\d]*)?').join('s?'));
  const pattern = new RegExp(`^(?:${variants.join('|')})s?$`);
  return types.filter((it) => pattern.test(it)).sort((a, b) => a.length - b.length)[0] ?? null;
}
