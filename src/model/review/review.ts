import { messageOf } from '../../core/errors.js';
import type { Model } from '../../core/ports/model.js';
import type { Redact } from '../../core/redaction.js';
import { shortened } from '../../core/wording.js';
import type { CheckedSpec, GroundTruth } from '../../engine/change.js';
import type { Snapshot } from '../../repo/snapshot.js';
import { type Material, renderContext } from '../context/context.js';
import { parseCritique, withInstructions } from '../critique.js';
import { type ModelSession, openModelSession } from '../session.js';
import { digestOf, readMaterial } from './material.js';
import { reviewerPrompt } from './prompt.js';
import type { Review, ReviewResult } from './result.js';
import { toRemember, verify } from './verify.js';

export interface ReviewOptions {
  merged: Snapshot;
  /** Without it, only remembered reviews count. */
  model?: Model;
  remembered: Review[];
  redact: Redact;
}

/** A spec, with its latest review if it has one, and the digest that a current one has. */
interface Case {
  spec: CheckedSpec;
  material: Material;
  digest: string;
  latest: Review | undefined;
}

const MAX_FINDINGS = 20;
const AT_ONCE = 4;

function isCurrent({ latest, digest }: Case): boolean {
  return latest?.digest === digest;
}

/** A failure keeps the answer before it, so that an outage lowers no blocker. */
function failed({ spec, latest }: Case, failure: string): Review {
  return { spec: spec.document.path, digest: '', findings: [], ...latest, failure };
}

async function reviewed(
  stale: Case,
  truth: GroundTruth,
  { merged, redact }: ReviewOptions,
  session: ModelSession,
): Promise<Review> {
  const { spec, material, digest } = stale;
  const { document } = spec;
  try {
    const objections = await session.ask({
      system: withInstructions(
        reviewerPrompt(document.docType),
        truth.settings.model?.instructions,
      ),
      text: renderContext(truth, material, redact).text,
      parse: parseCritique,
    });
    const verified = await verify([{ document, objections }], merged, redact);
    const findings = verified.slice(0, MAX_FINDINGS).map((finding) => toRemember(finding, redact));
    session.usage.dropped_findings += objections.length - findings.length;
    return { spec: document.path, digest, findings };
  } catch (error) {
    return failed(stale, shortened(redact(messageOf(error)), 400));
  }
}

/** Once a whole batch has failed, the rest would only wait for the same failure. */
async function bringUpToDate(
  cases: Case[],
  ask: (stale: Case) => Promise<Review>,
): Promise<Case[]> {
  const stale = cases.filter((one) => !isCurrent(one));
  const answers = new Map<Case, Review>();
  let failure: string | undefined;
  for (let start = 0; start < stale.length; start += AT_ONCE) {
    const batch = stale.slice(start, start + AT_ONCE);
    await Promise.all(
      batch.map(async (one) => {
        answers.set(one, failure === undefined ? await ask(one) : failed(one, failure));
      }),
    );
    const failures = batch.map((one) => answers.get(one)?.failure);
    if (!failures.includes(undefined)) [failure] = failures;
  }
  return cases.map((one) => ({ ...one, latest: answers.get(one) ?? one.latest }));
}

function skippedReview({ spec, latest }: Case): ReviewResult['skipped'][number] {
  const earlier = latest?.digest ? ' Findings of the last review stand where their quotes do.' : '';
  return {
    what: `model review of ${spec.document.path}`,
    why: `The model is not asked for a draft, or for a fork until a writer comments \`/align check\`.${earlier}`,
  };
}

async function reviewSpecs(
  cases: Case[],
  truth: GroundTruth,
  options: ReviewOptions,
): Promise<Omit<ReviewResult, 'context' | 'truncatedSections'>> {
  const session = options.model && openModelSession(options.model);
  const settled = session
    ? await bringUpToDate(cases, (stale) => reviewed(stale, truth, options, session))
    : cases;
  const outdated = settled.filter((one) => !isCurrent(one));
  const claims = settled.map(({ spec, latest }) => ({
    document: spec.document,
    objections: latest?.findings ?? [],
  }));
  return {
    reviews: settled.flatMap(({ latest }) => latest ?? []),
    findings: await verify(claims, options.merged, options.redact),
    failures: outdated.flatMap(({ latest }) =>
      latest?.failure === undefined ? [] : { spec: latest.spec, reason: latest.failure },
    ),
    skipped: session ? [] : outdated.map(skippedReview),
    usage: session?.usage.requests ? session.usage : null,
  };
}

/** Builds the model context and, where a model is set, has each spec reviewed against it. */
export async function review(truth: GroundTruth, options: ReviewOptions): Promise<ReviewResult> {
  const { settings, specs, stage } = truth;
  const hasModel = settings.model !== undefined && stage === 'full' && specs.length > 0;
  const materialOf = hasModel
    ? await readMaterial(truth, options.merged)
    : (some: CheckedSpec[]): Material => ({ specs: some, named: [], conventions: [] });
  const { text, truncatedSections } = renderContext(truth, materialOf(specs), options.redact);

  // Ticking boxes proposes nothing new.
  const wanted = hasModel && settings.severity.MODEL_FINDING !== 'OFF' ? specs : [];
  const cases = wanted
    .filter(({ edit }) => edit !== 'ticked')
    .map((spec) => {
      const material = materialOf([spec]);
      const latest = options.remembered.find((known) => known.spec === spec.document.path);
      return { spec, material, latest, digest: digestOf(truth, material) };
    });
  return { context: text, truncatedSections, ...(await reviewSpecs(cases, truth, options)) };
}
