import { groupBy } from '../core/group.js';
import { endsIn, fileNameOf } from '../core/paths.js';
import type { SpecDocument, Step } from '../spec/spec.js';
import { createsFile, isOnlyListed, isSketched, needsFile, writesInto } from '../spec/steps.js';
import type { Absence } from './reference.js';
import { spellingOf } from './spelling.js';

/** A file has a few spellings in one feature; the bound keeps a hostile spec linear. */
const MAX_NAMESAKES = 100;
/** Within so many lines, a block of code is that of the file which was named. */
const CODE_REACH = 6;
const ORIGINS = ['create', 'touch', 'sketch'] as const;

/** What a spec and its siblings say elsewhere, which places a short name and excuses an absent one. */
export interface Feature {
  /** Longer spellings of this path, in the spec itself and then in its siblings. */
  longerSpellings(path: string): [own: string[], siblings: string[]];
  originOf(path: string, step: Step): Absence['origin'];
}

interface Named {
  path: string;
  line: number;
  isOwn: boolean;
  origin: Absence['origin'];
  /** What else it counts as, for the lines after it. */
  later: Absence['origin'];
}

export function featureOf(spec: SpecDocument, siblings: readonly SpecDocument[]): Feature {
  const named = [spec, ...siblings].flatMap((document) => namedIn(document, spec));
  const byName = groupBy(named, ({ path }) => fileNameOf(path));
  const namesakes = (path: string): Named[] =>
    (byName.get(fileNameOf(path)) ?? []).slice(0, MAX_NAMESAKES);
  return {
    longerSpellings(path) {
      const longer = namesakes(path).filter((other) => other.path.endsWith(`/${path}`));
      const spellings = (isOwn: boolean): string[] => [
        ...new Set(longer.filter((other) => other.isOwn === isOwn).map((other) => other.path)),
      ];
      return [spellings(true), spellings(false)];
    },
    originOf(path, step) {
      const origins = namesakes(path)
        .filter((it) => endsIn(it.path, path) || endsIn(path, it.path))
        .filter((it) => !it.isOwn || it.origin !== 'touch' || it.line <= step.line)
        .flatMap((it) => [it.origin, it.isOwn && it.line < step.line ? it.later : null]);
      return ORIGINS.find((origin) => origins.includes(origin)) ?? null;
    },
  };
}

/** Only the first step of each kind counts, so that repeats cannot crowd out the others. */
function namedIn(document: SpecDocument, spec: SpecDocument): Named[] {
  const named = new Map<string, Named>();
  // Each path with its bare name, by which later lines may call it.
  const existing = new Set<string>();
  for (const step of document.steps) {
    const { action, expects, confidence, shape, text, line } = step;
    const key = `${action} ${expects} ${confidence} ${text}`;
    const path = shape === 'file' && !named.has(key) && spellingOf(step, document.path)?.path;
    if (!path) continue;
    if (needsFile(step) || step.citedLines) existing.add(path).add(fileNameOf(path));
    // "Update X", and only later "Add Y to X": the second line does not create it.
    const isEdit = !createsFile(step) && confidence !== 'certain' && existing.has(path);
    const origin = isEdit ? null : originIn(document, spec, step);
    const later = existing.has(path) ? null : originForLater(step, document);
    named.set(key, { path, line, isOwn: document === spec, origin, later });
  }
  return [...named.values()];
}

/** A command that makes files has made it. A task in unknown words, or the file's code, may have. */
function originForLater(step: Step, { listings }: SpecDocument): Absence['origin'] {
  if (step.form === 'command') return isSketched(step) ? 'touch' : null;
  if (step.expects === 'present' || step.mood === 'hypothetical') return null;
  const isShown = listings.some(
    ({ role, files, line }) =>
      role === 'proposed' &&
      files.join() === step.text &&
      line > step.line &&
      line <= step.line + CODE_REACH,
  );
  return isShown || (step.action === 'read' && step.task !== null) ? 'sketch' : null;
}

/** Numbered plans and stories are steps of the work. Other siblings describe the very same edits. */
function originIn(document: SpecDocument, spec: SpecDocument, step: Step): Absence['origin'] {
  if (step.action === 'create') return createsFile(step) ? 'create' : 'sketch';
  if (!writesInto(step)) return null;
  if (step.confidence === 'certain') return 'create';
  const name = fileNameOf(document.path);
  const isStep =
    document !== spec && /^(\d|story|plan-?\d)/i.test(name) && !/design\.md$/i.test(name);
  if (isStep) return 'touch';
  if (isOnlyListed(step)) return null;
  return document === spec ? 'touch' : 'sketch';
}
