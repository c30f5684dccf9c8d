import { type Concern, concernId, isBlocker } from '../core/concern.js';
import type { Inspection } from '../engine/inspection.js';
import type { Entry, Ledger } from './ledger.js';
import { type AlignmentIssue, isOpen, type Verdict } from './verdict.js';
import { shortened } from '../core/wording.js';

const MAX_GONE_ENTRIES = 100;
const MAX_TITLE_LENGTH = 100;

/** What a check found, as far as a verdict depends on it. */
export interface Found {
  concerns: readonly Concern[];
  /** By path. */
  specDigests: ReadonlyMap<string, string>;
}

export function foundIn({ concerns, change }: Inspection): Found {
  return {
    concerns,
    specDigests: new Map(change.specs.map(({ document, digest }) => [document.path, digest])),
  };
}

/**
 * Holds the blockers against the decisions in the ledger, and lists the new ones in it.
 * `lastComment` is the newest comment so far: none up to it can decide a blocker that is new now.
 */
export function align(
  found: Found,
  ledger: Ledger,
  lastComment: number,
): { verdict: Verdict; ledger: Ledger } {
  const known = new Map(ledger.entries.map((entry) => [entry.hash, entry]));
  const present = found.concerns.filter(isBlocker).map((blocker) => {
    const digest = found.specDigests.get(blocker.spec ?? '') ?? '';
    const earlier = known.get(blocker.hash);
    const entry =
      earlier && !earlier.gone
        ? earlier
        : { ...newEntry(blocker, digest, lastComment), waiver: earlier?.waiver ?? null };
    return { entry, issue: issueOf(entry, resolutionOf(entry, digest, ledger)) };
  });
  const entries = present.map(({ entry }) => entry);
  const gone = goneEntries(ledger, entries);
  const issues = [
    ...present.map(({ issue }) => issue),
    ...gone.flatMap((entry) => (entry.repair ? [issueOf(entry, entry.repair.resolution)] : [])),
  ];
  const status = issues.some(isOpen) ? 'NEEDS_ALIGNMENT' : 'COMPLETE';
  return {
    verdict: { status: ledger.head.aborted ? 'ABORTED' : status, issues },
    ledger: { ...ledger, entries: [...entries, ...gone] },
  };
}

function newEntry(blocker: Concern, specDigest: string, listedAfter: number): Entry {
  return {
    hash: blocker.hash,
    title: shortened(blocker.title, MAX_TITLE_LENGTH),
    listedAfter,
    listedAt: null,
    drift: blocker.drift && { specDigest, fileExists: blocker.drift.fileExists },
    gone: false,
    repair: null,
    waiver: null,
  };
}

/** Kept because a blocker can come back, and a `fix` can follow the push that removed it. */
function goneEntries(ledger: Ledger, present: Entry[]): Entry[] {
  const hashes = new Set(present.map(({ hash }) => hash));
  return ledger.entries
    .filter(({ hash }) => !hashes.has(hash))
    .map((entry) => ({ ...entry, gone: true }))
    .sort((one, other) => Number(other.waiver !== null) - Number(one.waiver !== null))
    .slice(0, MAX_GONE_ENTRIES);
}

function resolutionOf(entry: Entry, digest: string, ledger: Ledger): AlignmentIssue['resolution'] {
  if (ledger.head.repaired.includes(entry.hash)) return 'FIX_CODE';
  const specWasEdited = entry.drift !== null && entry.drift.specDigest !== digest;
  if (specWasEdited && entry.repair?.resolution === 'UPDATE_SPEC') return 'UPDATE_SPEC';
  return entry.waiver?.resolution ?? null;
}

function issueOf({ hash }: Entry, resolution: AlignmentIssue['resolution']): AlignmentIssue {
  const settled = resolution === 'IGNORE' ? 'OVERRIDDEN' : 'RESOLVED';
  return { concern_id: concernId(hash), status: resolution ? settled : 'UNRESOLVED', resolution };
}
