import type { CodeIndex } from '../../code/code-index.js';
import { messageOf } from '../../core/errors.js';
import { flatMapAsync } from '../../core/group.js';
import type { Model } from '../../core/ports/model.js';
import type { Redact } from '../../core/redaction.js';
import { shortened } from '../../core/wording.js';
import type { GroundTruth } from '../../engine/change.js';
import type { Snapshot } from '../../repo/snapshot.js';
import type { SpecDocument } from '../../spec/spec.js';
import { renderContext } from '../context/budget.js';
import { type Material, sectionsOf } from '../context/sections.js';
import { parseCritique, withInstructions } from '../critique.js';
import { type ModelSession, openModelSession } from '../session.js';
import { digestOf, readMaterial } from './material.js';
import { reviewerPrompt } from './prompt.js';
import type { Review, ReviewResult } from './result.js';
import { toRemember, verify } from './verify.js';

interface ReviewOptions {
  merged: Snapshot;
  code: CodeIndex;
  /** Without it, only remembered reviews count. */
  model?: Model;
  remembered: Review[];
  redact: Redact;
}

/** A spec, the digest that a current review of it has, and its latest review if there is one. */
interface SpecReview {
  document: SpecDocument;
  material: Material;
  digest: string;
  latest: Review | undefined;
}

const MAX_FINDINGS = 20;
const AT_ONCE = 4;

function isOutdated({ latest, digest }: SpecReview): boolean {
  return latest?.digest !== digest;
}

/** A failure keeps the answer before it, so that an outage lowers no blocker. */
function failed({ document, latest }: SpecReview, failure: string): Review {
  return { spec: document.path, digest: '', findings: [], ...latest, failure };
}

async function askReviewer(
  item: SpecReview,
  truth: GroundTruth,
  options: ReviewOptions,
  session: ModelSession,
): Promise<Review> {
  const { document, material, digest } = item;
  const { model, context_max_chars } = truth.settings;
  const { redact } = options;
  try {
    const objections = await session.ask({
      system: withInstructions(reviewerPrompt(document.docType), model?.instructions),
      text: renderContext(sectionsOf(truth, material), context_max_chars, redact).context,
      parse: parseCritique,
    });
    const verified = await verify(document, objections, options);
    const findings = verified.slice(0, MAX_FINDINGS).map((finding) => toRemember(finding, redact));
    session.usage.dropped_findings += objections.length - findings.length;
    return { spec: document.path, digest, findings };
  } catch (error) {
    return failed(item, shortened(redact(messageOf(error)), 400));
  }
}

/** Once a whole batch has failed, the rest would only wait for the same failure. */
async function renew(
  items: SpecReview[],
  ask: (item: SpecReview) => Promise<Review>,
): Promise<void> {
  let failure: string | undefined;
  for (let start = 0; start < items.length; start += AT_ONCE) {
    const failures = await Promise.all(
      items.slice(start, start + AT_ONCE).map(async (item) => {
        item.latest = failure === undefined ? await ask(item) : failed(item, failure);
        return item.latest.failure;
      }),
    );
    if (!failures.includes(undefined)) [failure] = failures;
  }
}

function skippedReview({ document, latest }: SpecReview): ReviewResult['skipped'][number] {
  const earlier = latest?.digest ? ' Findings of the last review stand where their quotes do.' : '';
  return {
    what: `model review of ${document.path}`,
    why: `The model is not asked for a draft, or for a fork until a writer comments \`/align check\`.${earlier}`,
  };
}

/** Builds the model context and, where a model is set, has each spec reviewed against it. */
export async function review(truth: GroundTruth, options: ReviewOptions): Promise<ReviewResult> {
  const { settings, specs, stage } = truth;
  const { model, remembered, redact } = options;
  const hasModel = settings.model !== undefined && stage === 'full' && specs.length > 0;
  const isOn = hasModel && settings.severity.MODEL_FINDING !== 'OFF';
  const [ofAll, ...items] = await Promise.all([
    hasModel
      ? readMaterial(truth, options, specs)
      : { specs, named: [], conventions: [], declarations: [] },
    // Ticking boxes proposes nothing new.
    ...specs
      .filter(({ edit }) => isOn && edit !== 'ticked')
      .map(async (spec) => {
        const material = await readMaterial(truth, options, [spec]);
        const latest = remembered.find((known) => known.spec === spec.document.path);
        return { document: spec.document, material, latest, digest: digestOf(truth, material) };
      }),
  ]);
  const session = model && openModelSession(model);
  if (session) {
    await renew(items.filter(isOutdated), (item) => askReviewer(item, truth, options, session));
  }
  const outdated = items.filter(isOutdated);
  return {
    ...renderContext(sectionsOf(truth, ofAll), settings.context_max_chars, redact),
    reviews: items.flatMap(({ latest }) => latest ?? []),
    findings: await flatMapAsync(items, ({ document, latest }) =>
      verify(document, latest?.findings ?? [], options),
    ),
    failures: outdated.flatMap(({ latest }) =>
      latest?.failure === undefined ? [] : { spec: latest.spec, reason: latest.failure },
    ),
    skipped: session ? [] : outdated.map(skippedReview),
    usage: session?.usage.requests ? session.usage : null,
  };
}
