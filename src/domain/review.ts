import { z } from 'zod';

/** A model's review of one spec, reused while `digest`, of the spec and its context, holds. */
export const reviewSchema = z.object({ spec: z.string(), digest: z.string() });
export type Review = z.infer<typeof reviewSchema>;

export const modelUsageSchema = z.object({
  requests: z.int(),
  input_tokens: z.int(),
  output_tokens: z.int(),
  dropped_findings: z.int(),
});
export type ModelUsage = z.infer<typeof modelUsageSchema>;

export interface ReviewResult {
  reviews: Review[];
  /** The redacted model context of all checked specs. */
  context: string;
  truncatedSections: string[];
  /** Null when no model was asked. */
  usage: ModelUsage | null;
}
