import { matchGlobs, type PathTest } from './globs.js';
import type { Plan, Zone } from './plan.js';

/** Brackets and parentheses are literal in the route folders of web frameworks. */
export function isPattern(path: string): boolean {
  return path.includes('*');
}

/** Matches the file, all under the folder, or all that the glob includes. */
export function within(listed: string): PathTest {
  const stem = listed.replace(/\/$/, '');
  if (!isPattern(stem)) return (path) => path === stem || path.startsWith(`${stem}/`);
  const glob = stem.replace(/[()[\]!]/g, '\\$&');
  return matchGlobs([glob, `${glob}/**`]);
}

export function isForbidden({ access }: Zone): boolean {
  return access === 'READ-ONLY' || access === 'DO NOT TOUCH';
}

function specificity({ path }: Zone): number {
  return path.replace(/\/?\*+/g, '').replace(/\/$/, '').length;
}

const MOST_PERMISSIVE_FIRST = ['OWN', 'SHARED', 'READ-ONLY', 'DO NOT TOUCH'];

function byPermission(one: Zone, other: Zone): number {
  return MOST_PERMISSIVE_FIRST.indexOf(one.access) - MOST_PERMISSIVE_FIRST.indexOf(other.access);
}

/**
 * Finds the zone that governs a path. Within a domain the narrowest one does. Between domains the
 * most permissive does, since what one must not touch is usually another's own.
 */
export function zoneFinder(ownership: Plan['ownership']): (path: string) => Zone | undefined {
  const domains = ownership.map((zones) =>
    zones
      .toSorted((one, other) => specificity(other) - specificity(one) || byPermission(one, other))
      .map((zone) => ({ zone, covers: within(zone.path) })),
  );
  return (path) =>
    domains
      .flatMap((zones) => zones.find(({ covers }) => covers(path))?.zone ?? [])
      .sort(byPermission)[0];
}
