import * as z from 'zod/mini';
import type { Support } from '../evidence.js';
import type { QuotedLines } from '../quotes.js';
import type { ModelUsage } from '../usage.js';
import { type ModelFinding, modelFindingSchema } from './reply.js';

const lookUpSchema = z.object({ tool: z.string(), input: z.unknown() });
export type ToolCall = z.infer<typeof lookUpSchema>;

/** A model's review of one feature, reused while `digest` holds. */
export const reviewSchema = z.object({
  /** The first of the documents that were reviewed together. */
  spec: z.string(),
  /** Of the specs, their context and the answers to `lookUps`. Empty if the model never answered. */
  digest: z.string(),
  lookUps: z._default(z.array(lookUpSchema), []),
  findings: z.array(modelFindingSchema),
  /** Why the latest attempt failed. The rest is then the answer before it. */
  failure: z.optional(z.string()),
});
export type Review = z.infer<typeof reviewSchema>;

/** A finding whose evidence holds in the spec and the repository as they are now. */
export interface VerifiedFinding extends ModelFinding, Support {
  inSpec: QuotedLines;
}

export interface ReviewResult {
  /** What to remember. */
  reviews: Review[];
  findings: VerifiedFinding[];
  /** For each finding that this run dropped, a sentence that says why. */
  dropped: string[];
  failures: { spec: string; reason: string }[];
  /** The whole task, if it was to be handed over and there is something to review. */
  task: string | null;
  /** The redacted model context of all checked specs. */
  context: string;
  truncatedSections: string[];
  /** Null when no model was asked. */
  usage: ModelUsage | null;
}
