import { matchGlobs } from '../../core/globs.js';
import { groupBy } from '../../core/group.js';
import { lineageOf } from '../../core/paths.js';
import type { Plan, Zone } from '../../spec/plan/plan.js';

const MOST_PERMISSIVE_FIRST = ['OWN', 'SHARED', 'READ-ONLY', 'DO NOT TOUCH'];

/** Brackets and parentheses are literal in the route folders of web frameworks. */
export function isPattern(path: string): boolean {
  return path.includes('*');
}

export function isForbidden({ access }: Zone): boolean {
  return access === 'READ-ONLY' || access === 'DO NOT TOUCH';
}

function stemOf(path: string): string {
  return path.replace(/(?:\/\*\*)?\/?$/, '');
}

/** Finds the entries that cover a path: the file itself, a folder above it, or a glob. */
export function coverFinder<Entry extends { path: string }>(
  entries: readonly Entry[],
): (path: string) => Entry[] {
  const byStem = groupBy(entries, ({ path }) => stemOf(path));
  const globs = [...byStem.keys()].filter(isPattern).map((stem) => {
    const glob = stem.replace(/[()[\]!]/g, '\\$&');
    return { stem, matches: matchGlobs([glob, `${glob}/**`]) };
  });
  return (path) =>
    [
      ...lineageOf(stemOf(path)),
      ...globs.filter(({ matches }) => matches(path)).map(({ stem }) => stem),
    ].flatMap((stem) => byStem.get(stem) ?? []);
}

function byPermission(one: Zone, other: Zone): number {
  return MOST_PERMISSIVE_FIRST.indexOf(one.access) - MOST_PERMISSIVE_FIRST.indexOf(other.access);
}

/**
 * Finds the zone that governs a path. A zone overrules those of its domain that contain it. Of the
 * rest the most permissive governs, since what one domain must not touch is usually another's own.
 */
export function zoneFinder(ownership: Plan['ownership']): (path: string) => Zone | undefined {
  const covering = coverFinder(
    ownership.flatMap((zones, domain) => zones.map((zone) => ({ path: zone.path, zone, domain }))),
  );
  return (path) => {
    const candidates = covering(path);
    const overruled = new Set(
      candidates.flatMap((inner) =>
        covering(inner.path).filter(
          (outer) => outer.domain === inner.domain && stemOf(outer.path) !== stemOf(inner.path),
        ),
      ),
    );
    return candidates
      .filter((candidate) => !overruled.has(candidate))
      .map(({ zone }) => zone)
      .sort(byPermission)[0];
  };
}
