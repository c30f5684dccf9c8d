import { createsFile, isMeant } from '../../spec/steps.js';
import type { Drift } from './drift.js';
import type { Impact } from './impact.js';

type NameImpact = Pick<Impact, 'names' | 'lost'>;

export function exists({ change }: Drift): boolean {
  return change.status === 'M' || change.status === 'A';
}

/** Base added a file that the spec is to create, or that the branch adds for it. */
export function isTaken({ change, references, isAddedOnBranch }: Drift): boolean {
  const isCreated = references.some((it) => createsFile(it) && (isMeant(it) || isAddedOnBranch));
  return change.status === 'A' && isCreated;
}

function removedIn({ names, lost }: NameImpact): string[] {
  return [...names.filter(({ kind }) => kind === 'removed').map(({ label }) => label), ...lost];
}

function brokenIn(impact: NameImpact): string[] {
  const signatures = impact.names.flatMap(({ label, signature }) =>
    signature === undefined ? [] : `${label} ${signature}`,
  );
  return [...removedIn(impact), ...signatures];
}

/** The symbols, other names and quoted code that are gone from the file. */
export function removedFrom({ impact }: Drift): string[] {
  return [...new Set([impact, impact.aside ?? []].flat().flatMap(removedIn))];
}

/** What held at the anchor and fails now, in a file that still exists. */
export function brokenExpectations(drift: Drift): string[] {
  return [...(isTaken(drift) ? ['the file is new'] : []), ...brokenIn(drift.impact)];
}

/**
 * What an `ack` must have seen to cover it. A name that the spec sets aside may be one to keep or
 * one to avoid, so its loss alone blocks nothing, but it needs a reader.
 */
export function lossesOf(drift: Drift): string[] {
  const { aside } = drift.impact;
  return [...brokenExpectations(drift), ...(aside ? brokenIn(aside) : [])];
}
