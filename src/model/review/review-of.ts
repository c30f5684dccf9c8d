import type { Concern } from '../../core/concern.js';
import { codeOf } from '../../facts/code/repository-code.js';
import type { Context } from '../../facts/context.js';
import { groundTruthOf } from '../../facts/ground-truth.js';
import { workOf } from '../../facts/work/work.js';
import type { ReviewRequest } from './request.js';
import type { ReviewResult } from './result.js';
import { review } from './review.js';

export type ReviewContext = Context & {
  request: ReviewRequest;
  /** The warnings and blockers of the earlier phases, for the review not to repeat. */
  raised: Concern[];
};

/** The model's context and, where a model is set, its review. */
export async function reviewOf(context: ReviewContext): Promise<ReviewResult> {
  const { repository, base, merged, raised, request } = context;
  const { model, agent, handover, memo, redact } = request;
  const worked = (await context.ask(workOf)).flatMap(({ specs }) => specs);
  return review(await context.ask(groundTruthOf), {
    ...{ repository, base, merged, raised, model, agent, handover, redact },
    specs: [...new Set([...context.specs, ...worked])],
    code: context.ask(codeOf),
    remembered: memo?.reviews ?? [],
  });
}
