import type { DocTypeRule } from '../config/settings.js';
import type { Resolved } from './claims/claim.js';
import type { CheckRequest, Stage } from './request.js';
import type { Sources } from './sources.js';
import type { Spec, SpecSet } from './specs/checked.js';
import { placeSpecs } from './specs/place.js';
import { findSpecs } from './specs/read.js';
import { gatherEvidence, type WorkEvidence } from './work/evidence.js';

/** Something that a check had to leave out. */
export interface Gap {
  subject: string;
  title: string;
  message: string;
  remedy?: string;
  spec?: string;
  line?: number;
  /** The file that it is about, for `ignore_paths`. */
  path?: string;
}

/** What a rule sees. Nothing beyond the specs is read, parsed or run until a rule asks for it. */
export interface Context extends Sources, SpecSet {
  request: CheckRequest;
  stage: Stage;
  now: Date;
  workEvidence: WorkEvidence;
  /** Runs a shared query once in a check, however many rules ask. */
  ask: <Answer>(query: (context: this) => Answer) => Answer;
  /** Its answer, if a rule has asked for it. */
  answered: <Answer>(query: (context: this) => Answer) => Answer | undefined;
  /** Becomes a NOT_CHECKED note. */
  skip: (gap: Gap) => void;
  gaps: readonly Gap[];
  /** Every claim so far, for `explain`. */
  resolved: Resolved[];
}

/** `more` is what the layers above add. */
export async function openContext<More extends Pick<Context, 'request'>>(
  sources: Sources,
  more: More,
): Promise<Context & More> {
  type SharedQuery<Answer> = (context: Context & More) => Answer;
  const { request } = more;
  const found = await findSpecs(sources, request);
  const specs = await placeSpecs(sources, found.specs, request);
  const answers = new Map<SharedQuery<unknown>, unknown>();
  const gaps: Gap[] = [];
  const context: Context & More = {
    ...sources,
    ...found,
    ...more,
    specs,
    workEvidence: await gatherEvidence(sources, specs, request),
    stage: request.stage ?? 'full',
    now: request.now,
    ask<Answer>(query: SharedQuery<Answer>) {
      if (!answers.has(query)) answers.set(query, query(context));
      return answers.get(query) as Answer;
    },
    answered: <Answer>(query: SharedQuery<Answer>) => answers.get(query) as Answer | undefined,
    skip: (gap) => void gaps.push(gap),
    gaps,
    resolved: [],
  };
  return context;
}

/** What the settings ask of a spec's type. */
export function requirementsOf(
  { settings }: Pick<Sources, 'settings'>,
  { document }: Spec,
): DocTypeRule {
  return settings.doc_type_rules[document.docType];
}

export function notRun(what: string, why: string): Gap {
  return { subject: what, title: `Not checked: ${what}`, message: why };
}
