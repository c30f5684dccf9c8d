import type { DocTypeRule } from '../config/settings.js';
import type { Concern } from '../core/concern.js';
import type { Spec, SpecSet, Stage } from './change.js';
import type { InspectionRequest } from './inspection.js';
import type { Finding } from './rule.js';
import type { Sources } from './sources.js';
import { placeSpecs } from './specs/place.js';
import { findSpecs } from './specs/read.js';
import { gatherEvidence, type WorkEvidence } from './work-evidence.js';

/** A look-up that several rules share. */
export type LookUp<Answer> = (context: Context) => Answer;

/** Something that a check had to leave out. */
export type Gap = Omit<Finding, 'remedy'> & Partial<Pick<Finding, 'remedy'>>;

/** What a rule sees. Nothing beyond the specs is read, parsed or run until a rule asks for it. */
export interface Context extends Sources, SpecSet {
  request: InspectionRequest;
  stage: Stage;
  now: Date;
  workEvidence: WorkEvidence;
  /** Runs a look-up once in a check, however many rules ask. */
  ask: <Answer>(lookUp: LookUp<Answer>) => Answer;
  /** Its answer, if a rule has asked for it. */
  answered: <Answer>(lookUp: LookUp<Answer>) => Answer | undefined;
  /** Becomes a NOT_CHECKED note. */
  skip: (gap: Gap) => void;
  gaps: readonly Gap[];
  /** The warnings and blockers of the earlier phases, for the review not to repeat. */
  raised: Concern[];
}

export async function openContext(sources: Sources, request: InspectionRequest): Promise<Context> {
  const found = await findSpecs(sources, request);
  const specs = await placeSpecs(sources, found.specs, request);
  const answers = new Map<LookUp<unknown>, unknown>();
  const gaps: Gap[] = [];
  const context: Context = {
    ...sources,
    ...found,
    specs,
    workEvidence: await gatherEvidence(sources, specs, request),
    request,
    stage: request.stage ?? 'full',
    now: request.now,
    ask<Answer>(lookUp: LookUp<Answer>) {
      if (!answers.has(lookUp)) answers.set(lookUp, lookUp(context));
      return answers.get(lookUp) as Answer;
    },
    answered: (lookUp) => (answers.has(lookUp) ? context.ask(lookUp) : undefined),
    skip: (gap) => void gaps.push(gap),
    gaps,
    raised: [],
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
