import { type Concern, isBlocker } from '../../core/concern.js';
import { groupBy } from '../../core/group.js';
import { MAX_SPEC_BYTES } from '../../core/limits.js';
import { textOf } from '../../core/ports/repository.js';
import type { Sources } from '../../facts/sources.js';
import type { InspectionRequest } from '../inspection.js';
import { type SurveyedSpec, surveySpecs } from './survey.js';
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
  /** The clone lacks history by which a spec may count as done. */
  isShallow: boolean;
  counts: Record<'checked' | 'unmarked' | 'finished' | 'archived' | 'disabled', number>;
  /** Worst first. */
  rotten: RottenSpec[];
  /** What the checks had to leave out, each once. */
  notChecked: string[];
}

type NamedSpecs = Pick<InspectionRequest, 'specs' | 'drafts'>;
type Check = (named: NamedSpecs) => Promise<{ concerns: Concern[]; notChecked: string[] }>;

function worstFirst(concerns: Concern[], timeline: Timeline): RottenSpec[] {
  return [...groupBy(concerns, ({ spec }) => spec ?? '')]
    .map(([path, own]) => {
      const blockers = own.filter(isBlocker).length;
      const { editedAt } = timeline.lifeOf(path);
      return { path, editedAt, blockers, warnings: own.length - blockers, concerns: own };
    })
    .sort((one, other) => other.blockers - one.blockers || other.warnings - one.warnings);
}

/**
 * Gives the open specs that a spec builds on: those that are still to create a file which it names.
 * A file that base has deleted is not still to come, whatever an old spec says.
 */
function forerunnersAmong(
  specs: SurveyedSpec[],
  timeline: Timeline,
): (spec: SurveyedSpec) => string[] {
  const open = specs.filter(({ standing }) => standing === 'open');
  const creators = new Map(open.flatMap((spec) => spec.creates.map((file) => [file, spec])));
  return ({ lacks, creates }) => {
    const needed = lacks.filter((file) => !creates.includes(file));
    const deleted = new Set(needed.filter((file) => timeline.ageOf(file, 'D') < Infinity));
    return [...new Set(needed.flatMap((file) => creators.get(file) ?? []))]
      .filter((other) => !other.creates.some((file) => deleted.has(file)))
      .map(({ path }) => path);
  };
}

async function asProposed({ merged }: Sources, paths: string[]): Promise<NamedSpecs> {
  const texts = [...(await merged.read(paths, MAX_SPEC_BYTES))].map(([path, content]) => ({
    path,
    text: textOf(content),
  }));
  return {
    drafts: texts.flatMap(({ path, text }) => (text === undefined ? [] : { path, text })),
    specs: texts.filter(({ text }) => text === undefined).map(({ path }) => path),
  };
}

/** Judges each unfinished spec of base as if a pull request proposed it today. */
export async function auditSpecs(
  sources: Sources,
  { all, onProgress, now }: AuditOptions & { now: Date },
  check: Check,
): Promise<Audit> {
  const { merged, reader, position } = sources;
  const files = merged.entries.keys();
  const paths = files.filter((path) => reader.isSpec(path) && !reader.isArchived(path));
  onProgress(0, paths.length);
  const timeline = await readTimeline(sources);
  const specs: SurveyedSpec[] = [];
  for (let start = 0; start < paths.length; start += BATCH_SIZE)
    specs.push(
      ...(await surveySpecs(sources, paths.slice(start, start + BATCH_SIZE), { timeline, now })),
    );

  const archived = files.filter(
    (path) => reader.isArchived(path) && reader.isSpec(reader.unarchived(path)),
  );
  const counts = { checked: 0, unmarked: 0, finished: 0, archived: archived.length, disabled: 0 };
  const due: SurveyedSpec[] = [];
  for (const spec of specs) {
    if (spec.standing === 'open' || (all && spec.standing === 'unmarked')) due.push(spec);
    else counts[spec.standing]++;
  }

  const forerunnersOf = forerunnersAmong(specs, timeline);
  const found: Concern[] = [];
  const notChecked: string[] = [];
  // One at a time, since specs that are checked together excuse each other.
  for (const spec of due) {
    const result = await check(await asProposed(sources, [spec.path, ...forerunnersOf(spec)]));
    found.push(...result.concerns.filter((it) => it.spec === spec.path && it.severity !== 'INFO'));
    notChecked.push(...result.notChecked);
    counts.checked++;
    onProgress(paths.length - due.length + counts.checked, paths.length);
  }
  if (due.length === 0) onProgress(paths.length, paths.length);
  return {
    commit: position.base.commit,
    isShallow: timeline.isCutShort,
    counts,
    rotten: worstFirst(found, timeline),
    notChecked: [...new Set(notChecked)],
  };
}
