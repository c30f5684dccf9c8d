import { distance } from 'fastest-levenshtein';

const MAX_LENGTH = 200;

/** The one candidate that `name` could be a slip for; null if there is none or more than one. */
export function nearSpelling(name: string, candidates: readonly string[]): string | null {
  if (name.length > MAX_LENGTH) return null;
  const allowed = name.length > 4 ? 2 : 1;
  const near = [...new Set(candidates)].filter(
    (candidate) => distance(candidate.toLowerCase(), name.toLowerCase()) <= allowed,
  );
  return near.length === 1 ? (near[0] ?? null) : null;
}
