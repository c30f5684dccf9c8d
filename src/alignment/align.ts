import { type Concern, concernId, isBlocker } from '../core/concern.js';
import type { Inspection } from '../engine/inspection.js';
import { hadHash, hasTopicOf, newEntry, nextEntries } from './entries.js';
import type { Entry, Ledger } from './ledger.js';
import { type AlignmentIssue, isOpen, type Verdict } from './verdict.js';

/** What a check found, as far as a verdict depends on it. */
export interface CheckResult {
  concerns: readonly Concern[];
  /** By path: see `CheckedSpec.digests`. */
  specDigests: ReadonlyMap<string, readonly string[]>;
}

export function foundIn({ concerns, change }: Inspection): CheckResult {
  return {
    concerns,
    specDigests: new Map(change.specs.map(({ document, digests }) => [document.path, digests])),
  };
}

/**
 * Compares the blockers with the decisions in the ledger, and adds the new ones to it.
 * `lastComment` is the id of the newest comment: only a later one can decide a new blocker.
 */
export function align(
  found: CheckResult,
  ledger: Ledger,
  lastComment: number,
): { verdict: Verdict; ledger: Ledger } {
  const blockers = found.concerns.filter(isBlocker);
  const entries = nextEntries(ledger.entries, blockers, (blocker) =>
    newEntry(blocker, digestsOf(found, blocker)[0] ?? '', lastComment),
  );
  const repaired = entries
    .filter((entry) => ledger.head.repaired.some((hash) => hadHash(entry, hash)))
    .map(({ hash }) => hash);
  const issues = entries.flatMap((entry, index) => {
    if (entry.gone) {
      return entry.repair && wasFixed(entry, found) ? issueOf(entry, entry.repair.resolution) : [];
    }
    if (repaired.includes(entry.hash)) return issueOf(entry, 'FIX_CODE');
    return issueOf(entry, resolutionOf(entry, digestsOf(found, blockers[index])));
  });
  const status = issues.some(isOpen) ? 'NEEDS_ALIGNMENT' : 'COMPLETE';
  return {
    verdict: { status: ledger.head.aborted ? 'ABORTED' : status, issues },
    ledger: { ...ledger, entries, head: { ...ledger.head, repaired } },
  };
}

function digestsOf({ specDigests }: CheckResult, concern?: Concern): readonly string[] {
  return specDigests.get(concern?.spec ?? '') ?? [''];
}

/** A blocker also goes when new evidence gives it another id, and that is no fix. */
function wasFixed(entry: Entry, found: CheckResult): boolean {
  const { hash, drift } = entry;
  const successor = found.concerns
    .flatMap((concern) => [concern, ...(concern.parts ?? [])])
    .filter((concern) => concern.hash !== hash || isBlocker(concern))
    .find((concern) => hasTopicOf(entry, concern));
  if (!successor) return true;
  return drift !== null && !digestsOf(found, successor).includes(drift.specDigest);
}

function resolutionOf(entry: Entry, digests: readonly string[]): AlignmentIssue['resolution'] {
  const specWasEdited = entry.drift !== null && !digests.includes(entry.drift.specDigest);
  if (specWasEdited && entry.repair?.resolution === 'UPDATE_SPEC') return 'UPDATE_SPEC';
  return entry.waiver?.resolution ?? null;
}

function issueOf({ hash }: Entry, resolution: AlignmentIssue['resolution']): AlignmentIssue {
  const settled = resolution === 'IGNORE' ? 'OVERRIDDEN' : 'RESOLVED';
  return { concern_id: concernId(hash), status: resolution ? settled : 'UNRESOLVED', resolution };
}
