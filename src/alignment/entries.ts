import type { Concern } from '../core/concern.js';
import { sha256 } from '../core/digest.js';
import { shortened } from '../core/wording.js';
import type { Entry } from './ledger.js';

const MAX_GONE_ENTRIES = 100;
const MAX_TITLE_LENGTH = 100;
const MAX_FORMER_HASHES = 10;
const MAX_PARTS = 500;
const MAX_BROKEN = 8;

/** A comment has no room for more whole hashes. */
function keyOf(hash: string): string {
  return hash.slice(0, 24);
}

function topicOf({ rule, spec, subject, project, parts }: Concern): string {
  return parts ? 'overflow' : sha256(JSON.stringify([rule, spec, subject, project])).slice(0, 8);
}

/** Whether both are about the same thing, whatever their evidence. */
export function hasTopicOf({ topic, title }: Entry, concern: Concern): boolean {
  // The first release stored no topic.
  if (topic === null) return concern.title === title;
  // Drift may have been listed under any document of its feature.
  const specs = [concern.spec, ...(concern.drift?.specs ?? [])];
  return specs.some((spec) => topicOf({ ...concern, spec }) === topic);
}

/** Many count as one, so that any difference among them asks for a new decision. */
function brokenKeys(broken: string[]): string[] {
  const texts = broken.length > MAX_BROKEN ? [broken.toSorted().join('\n')] : broken;
  return texts.map((text) => sha256(text).slice(0, 8));
}

/** The entry of a blocker that is listed for the first time. */
export function newEntry(blocker: Concern, specDigest: string, listedAfter: number): Entry {
  return {
    hash: blocker.hash,
    aliases: blocker.aliases.map(keyOf),
    former: [],
    parts: (blocker.parts ?? []).slice(0, MAX_PARTS).map(({ hash }) => keyOf(hash)),
    topic: topicOf(blocker),
    title: shortened(blocker.title, MAX_TITLE_LENGTH),
    listedAfter,
    listedAt: null,
    drift: blocker.drift && {
      specDigest,
      fileExists: blocker.drift.fileExists,
      broken: brokenKeys(blocker.drift.broken ?? []),
    },
    gone: false,
    repair: null,
    waiver: null,
  };
}

function sharesKey({ hash, aliases }: Concern, keys: string[]): boolean {
  return [hash, ...aliases].some((own) => keys.includes(keyOf(own)));
}

/** An `ack` outlives a later change to its file, unless that breaks another expectation. */
function isStillAcknowledged(blocker: Concern, entry: Entry): boolean {
  const { waiver, drift } = entry;
  const { fileExists, broken } = blocker.drift ?? {};
  if (waiver?.resolution !== 'ACKNOWLEDGE' || !fileExists || !broken) return false;
  return (
    hasTopicOf(entry, blocker) && brokenKeys(broken).every((key) => drift?.broken.includes(key))
  );
}

function isSame(blocker: Concern, entry: Entry): boolean {
  const { hash, aliases, former } = entry;
  return (
    blocker.hash === hash ||
    sharesKey(blocker, [keyOf(hash), ...aliases, ...former]) ||
    isStillAcknowledged(blocker, entry)
  );
}

/** The entries whose `ack` or `ignore` covers the blocker. An overflow needs one for each part. */
function waiversOf(blocker: Concern, earlier: Entry[]): Entry[] {
  const covering = earlier.find(
    (entry) =>
      entry.waiver &&
      (entry.waiver.resolution === 'IGNORE' || blocker.drift?.fileExists) &&
      (isSame(blocker, entry) || sharesKey(blocker, entry.parts)),
  );
  if (covering) return [covering];
  const ofParts = (blocker.parts ?? []).map((part) => waiversOf(part, earlier));
  return ofParts.every((entries) => entries.length > 0) ? ofParts.flat() : [];
}

/** The blocker's entry with what it takes over from earlier ones, and the entries that it replaces. */
function inherit(blocker: Concern, fresh: Entry, earlier: Entry[]): [Entry, Entry[]] {
  const same = earlier.filter((entry) => isSame(blocker, entry));
  const waivers = waiversOf(blocker, earlier);
  const { waiver } =
    waivers.find((it) => it.waiver?.resolution === 'IGNORE') ?? waivers[0] ?? fresh;
  const { listedAfter, listedAt, repair, drift } = same.find(({ gone }) => !gone) ?? fresh;
  const former = same
    .flatMap((entry) => [keyOf(entry.hash), ...entry.former])
    .filter((key) => key !== keyOf(blocker.hash));
  const entry = {
    ...fresh,
    ...{ listedAfter, listedAt, repair, waiver },
    former: [...new Set(former)].slice(0, MAX_FORMER_HASHES),
    drift: fresh.drift && { ...fresh.drift, specDigest: (drift ?? fresh.drift).specDigest },
  };
  return [entry, [...same, ...waivers]];
}

/**
 * One entry for each blocker, in order, and then those of blockers that are gone. These are kept
 * because a blocker can come back, and a `fix` can follow the push that removed it.
 */
export function nextEntries(
  entries: Entry[],
  blockers: Concern[],
  entryOf: (blocker: Concern) => Entry,
): Entry[] {
  const hashes = new Set(blockers.map(({ hash }) => hash));
  // A decision on a blocker that is still there passes to no other.
  const vacated = entries.filter(({ hash }) => !hashes.has(hash));
  const present = blockers.map((blocker) => {
    const own = entries.filter(({ hash }) => hash === blocker.hash);
    return inherit(blocker, entryOf(blocker), [...own, ...vacated]);
  });
  const replaced = new Set(present.flatMap(([, earlier]) => earlier));
  const gone = vacated
    .filter((entry) => !replaced.has(entry))
    .map((entry) => ({ ...entry, gone: true }))
    .sort((one, other) => Number(other.waiver !== null) - Number(one.waiver !== null));
  return [...present.map(([entry]) => entry), ...gone.slice(0, MAX_GONE_ENTRIES)];
}

/** Whether the blocker has this hash, or had it in an earlier check. */
export function hadHash(entry: Entry, hash: string): boolean {
  return entry.hash === hash || entry.former.includes(keyOf(hash));
}
