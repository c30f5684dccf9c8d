import * as z from 'zod/mini';
import { citationFields, claimSchema, optionalText } from '../claim.js';
import type { Unfounded } from '../evidence.js';
import { jsonIn } from '../session.js';

/** What it costs to follow the spec as written. Gravest first. */
const COSTS = ['silent', 'stuck', 'slip'] as const;

/** Ledgers hold findings with a `severity` in place of a cost, of which only a BLOCKER could block. */
function withCost(finding: unknown): unknown {
  const rated = z.looseObject({ severity: z.string() }).safeParse(finding).data;
  if (!rated || 'cost' in rated) return finding;
  return { ...rated, cost: 'stuck', neverBlocks: rated.severity !== 'BLOCKER' };
}

export const modelFindingSchema = z.pipe(
  z.transform(withCost),
  z.extend(claimSchema, {
    cost: z.pipe(
      optionalText((word) => word.toLowerCase()),
      z.enum(COSTS),
    ),
    /** The document that `spec_quote` is from. If empty, the first that has it. */
    spec: optionalText(),
    neverBlocks: z.optional(z.boolean()),
  }),
);
export type ModelFinding = z.infer<typeof modelFindingSchema>;

const replySchema = z.object({
  findings: z.array(modelFindingSchema),
  /** Findings of the last review, counted from 1, each with the passage that repairs it. */
  repaired: z.catch(z.array(z.object({ finding: z.int(), ...citationFields })), []),
});

function findingOrFault(given: unknown): ModelFinding | Unfounded {
  const { data, error } = modelFindingSchema.safeParse(given);
  const field = error?.issues[0]?.path.join('.');
  return data ?? { why: field ? `its \`${field}\` is missing or malformed` : 'it is no object' };
}

const answerSchema = z.extend(replySchema, {
  findings: z
    .array(z.transform(findingOrFault))
    // With none in the form, the review would pass unread.
    .check(z.refine((all) => all.length === 0 || all.some((it) => !('why' in it)))),
});
export type ReviewReply = z.infer<typeof answerSchema>;

export function byCost(one: ModelFinding, other: ModelFinding): number {
  return COSTS.indexOf(one.cost) - COSTS.indexOf(other.cost);
}

/** One malformed finding spoils the reply, so that the model is asked again and no blocker is lost. */
export function parseReview(reply: string): ReviewReply | undefined {
  return jsonIn(reply, replySchema);
}

/** For a review that was made elsewhere, and cannot be asked for again. Its sound findings count. */
export function parseAnswer(answer: string): ReviewReply | undefined {
  return jsonIn(answer, answerSchema);
}

export const REPLY_FORM = `{"findings": [
  {"cost": "silent", "title": "…", "message": "…", "spec_quote": "…", "path": "src/x.ts", "code_quote": "…"},
  {"cost": "slip", "title": "…", "message": "…", "spec_quote": "…", "absent": "…"}
]}`;
