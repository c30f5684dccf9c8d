import { type Concern, isBlocker } from '../../core/concern.js';
import { groupBy } from '../../core/group.js';
import { MAX_SPEC_BYTES } from '../../core/limits.js';
import { textOf } from '../../core/ports/repository.js';
import type { Reference } from '../../repo/reference.js';
import { createResolver } from '../../repo/resolve.js';
import type { SpecDocument } from '../../spec/spec.js';
import type { DraftSpec, InspectionRequest } from '../inspection.js';
import type { Sources } from '../sources.js';
import { readSiblings } from '../specs/siblings.js';
import { type Standing, standingOf } from './standing.js';
import { readTimeline, type Timeline } from './timeline.js';

/** Only this many specs are in memory at once. */
const BATCH_SIZE = 50;

export interface AuditOptions {
  /** Also checks the specs that only history calls done. */
  all: boolean;
  onProgress: (done: number, total: number) => void;
}

export interface RottenSpec {
  path: string;
  editedAt: string;
  blockers: number;
  warnings: number;
  concerns: Concern[];
}

export interface Audit {
  commit: string;
  counts: Record<'checked' | Exclude<Standing, 'open'>, number>;
  /** Worst first. */
  rotten: RottenSpec[];
}

type CheckBatch = (named: Pick<InspectionRequest, 'specs' | 'drafts'>) => Promise<Concern[]>;

interface SpecGroup {
  readable: (DraftSpec & { standing: Standing })[];
  unreadable: string[];
}

async function readBatch(
  sources: Sources,
  paths: string[],
  past: { timeline: Timeline; now: Date },
): Promise<SpecGroup> {
  const { merged, reader, settings } = sources;
  const contents = await merged.read(paths, MAX_SPEC_BYTES);
  const texts = new Map(paths.map((path) => [path, textOf(contents.get(path))]));
  const documents = [...texts]
    .flatMap(([path, text]) => (text === undefined ? [] : reader.read(path, text)))
    .filter(({ docType }) => settings.doc_type_rules[docType].enabled);
  const siblingsOf = await readSiblings(sources, documents);
  const resolve = createResolver(merged, settings);
  const known = new Map<string, Reference[]>();
  const readable = documents.map((document) => {
    const { path } = document;
    const siblings = siblingsOf.get(path) ?? [];
    const referencesOf = (part: SpecDocument): Reference[] => {
      const references = known.get(part.path) ?? resolve(part, { siblings });
      known.set(part.path, references);
      return references;
    };
    const standing = standingOf(sources, { document, siblings }, { ...past, referencesOf });
    return { path, text: texts.get(path) ?? '', standing };
  });
  return { readable, unreadable: paths.filter((path) => texts.get(path) === undefined) };
}

function worstFirst(concerns: Concern[], timeline: Timeline): RottenSpec[] {
  return [...groupBy(concerns, ({ spec }) => spec ?? '')]
    .map(([path, own]) => {
      const blockers = own.filter(isBlocker).length;
      const { editedAt } = timeline.lifeOf(path);
      return { path, editedAt, blockers, warnings: own.length - blockers, concerns: own };
    })
    .sort((one, other) => other.blockers - one.blockers || other.warnings - one.warnings);
}

/** Judges each unfinished spec of base as if a pull request proposed it today. */
export async function auditSpecs(
  sources: Sources,
  { all, onProgress, now }: AuditOptions & { now: Date },
  check: CheckBatch,
): Promise<Audit> {
  const { merged, reader, position } = sources;
  const paths = merged.entries
    .keys()
    .filter((path) => reader.isSpec(path) && !reader.isArchived(path));
  onProgress(0, paths.length);
  const timeline = await readTimeline(sources);
  const counts = { checked: 0, unmarked: 0, finished: 0 };
  const found: Concern[][] = [];
  for (let start = 0; start < paths.length; start += BATCH_SIZE) {
    const batch = paths.slice(start, start + BATCH_SIZE);
    const { readable, unreadable } = await readBatch(sources, batch, { timeline, now });
    const drafts: DraftSpec[] = [];
    for (const { standing, ...draft } of readable) {
      if (standing === 'open' || (all && standing === 'unmarked')) drafts.push(draft);
      else counts[standing]++;
    }
    counts.checked += drafts.length + unreadable.length;
    const concerns = await check({ drafts, specs: unreadable });
    found.push(concerns.filter(({ spec, severity }) => spec !== null && severity !== 'INFO'));
    onProgress(start + batch.length, paths.length);
  }
  return { commit: position.base.commit, counts, rotten: worstFirst(found.flat(), timeline) };
}
