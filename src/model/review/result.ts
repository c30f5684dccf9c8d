import * as z from 'zod/mini';
import { type Objection, RATINGS } from '../critique.js';
import type { QuotedLines } from '../quotes.js';

const findingSchema = z.object({
  severity: z.enum(RATINGS),
  title: z.string(),
  message: z.string(),
  spec_quote: z.string(),
  path: z.string(),
  code_quote: z.string(),
});

/** A model's review of one spec, reused while `digest`, of the spec and its context, holds. */
export const reviewSchema = z.object({
  spec: z.string(),
  /** Empty if there has never been an answer. */
  digest: z.string(),
  findings: z.array(findingSchema),
  /** Why the latest attempt failed. The rest is then the answer before it. */
  failure: z.optional(z.string()),
});
export type Review = z.infer<typeof reviewSchema>;

export const modelUsageSchema = z.object({
  requests: z.int(),
  input_tokens: z.int(),
  output_tokens: z.int(),
  dropped_findings: z.int(),
});
export type ModelUsage = z.infer<typeof modelUsageSchema>;

/** A finding whose quotes are in the spec and the repository as they are now. */
export interface VerifiedFinding extends Objection {
  spec: string;
  inSpec: QuotedLines;
  inCode: QuotedLines;
}

export interface ReviewResult {
  /** What to remember. */
  reviews: Review[];
  findings: VerifiedFinding[];
  failures: { spec: string; reason: string }[];
  /** Reviews that the settings ask for and that this run could not make. */
  skipped: { what: string; why: string }[];
  /** The redacted model context of all checked specs. */
  context: string;
  truncatedSections: string[];
  /** Null when no model was asked. */
  usage: ModelUsage | null;
}
