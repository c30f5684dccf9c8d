import { groupBy } from '../core/group.js';
import type { Absence } from './reference.js';
import type { Claim, SpecDocument } from '../spec/spec.js';
import { endsIn, nameOf } from './path-index.js';
import { spellingOf } from './spelling.js';

/** A file has a few spellings in one feature; the bound keeps a hostile spec linear. */
const MAX_NAMESAKES = 100;
const ORIGINS = ['create', 'touch', 'sketch'] as const;

/** What a spec and its siblings say elsewhere, which places a short name and excuses an absent one. */
export interface Feature {
  /** Longer spellings of this path, in the spec itself and then in its siblings. */
  longerSpellings(path: string): [own: string[], siblings: string[]];
  originOf(path: string, claim: Claim): Absence['origin'];
}

interface Named {
  path: string;
  line: number;
  isOwn: boolean;
  origin: Absence['origin'];
}

export function featureOf(spec: SpecDocument, siblings: readonly SpecDocument[]): Feature {
  const named = [spec, ...siblings].flatMap((document) => namedIn(document, spec));
  const byName = groupBy(named, ({ path }) => nameOf(path));
  const namesakes = (path: string): Named[] =>
    (byName.get(nameOf(path)) ?? []).slice(0, MAX_NAMESAKES);
  return {
    longerSpellings(path) {
      const longer = namesakes(path).filter((other) => other.path.endsWith(`/${path}`));
      const spellings = (isOwn: boolean): string[] => [
        ...new Set(longer.filter((other) => other.isOwn === isOwn).map((other) => other.path)),
      ];
      return [spellings(true), spellings(false)];
    },
    originOf(path, claim) {
      const origins = namesakes(path)
        .filter((it) => endsIn(it.path, path) || endsIn(path, it.path))
        .filter((it) => !it.isOwn || it.origin !== 'touch' || it.line <= claim.line)
        .map(({ origin }) => origin);
      return ORIGINS.find((origin) => origins.includes(origin)) ?? null;
    },
  };
}

export function needsFile(stance: Claim['stance']): boolean {
  return stance === 'modify' || stance === 'delete';
}

/** Only the first claim of each kind counts, so that repeats cannot crowd out the others. */
function namedIn(document: SpecDocument, spec: SpecDocument): Named[] {
  const named = new Map<string, Named>();
  // Each path with its bare name, by which later lines may call it.
  const existing = new Set<string>();
  for (const claim of document.claims) {
    const { stance, shape, text, line } = claim;
    const key = `${stance} ${text}`;
    const path = shape === 'file' && !named.has(key) && spellingOf(claim, document.path)?.path;
    if (!path) continue;
    if (needsFile(stance) || claim.citedLines) existing.add(path).add(nameOf(path));
    // "Update X", and only later "Add Y to X": the second line does not create it.
    const isEdit = stance !== 'create' && existing.has(path);
    const origin = isEdit ? null : originIn(document, spec, stance);
    named.set(key, { path, line, isOwn: document === spec, origin });
  }
  return [...named.values()];
}

/** Numbered plans and stories are steps of the work. Other siblings describe the very same edits. */
function originIn(
  document: SpecDocument,
  spec: SpecDocument,
  stance: Claim['stance'],
): Absence['origin'] {
  if (stance === 'create' || stance === 'sketch') return stance;
  if (document === spec) return stance === 'touch' ? stance : null;
  const isStep =
    /^(\d|story|plan-?\d)/i.test(nameOf(document.path)) && !/design\.md$/i.test(document.path);
  if (isStep) return stance === 'touch' || stance === 'list' ? 'touch' : null;
  return stance === 'touch' ? 'sketch' : null;
}
