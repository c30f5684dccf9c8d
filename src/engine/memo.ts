import * as z from 'zod/mini';
import { debateSchema } from '../model/debate/outcome.js';
import { reviewSchema } from '../model/review/result.js';

const reproductionSchema = z.object({
  spec: z.string(),
  outcome: z.enum(['reproduced', 'not-reproduced', 'not-run']),
  /** The output's excerpt, or why it was not run. */
  detail: z.string(),
  fingerprint: z.string(),
});
export type Reproduction = z.infer<typeof reproductionSchema>;

/** What one inspection hands to the next, because a later one cannot find it out again. */
export const memoSchema = z.object({
  /** Anchors of blocked specs, which a rebase would otherwise move. */
  anchors: z.array(
    z.object({
      spec: z.string(),
      digest: z.string(),
      commit: z.string(),
      /** All of them, if criss-cross merges left several. */
      commits: z.optional(z.array(z.string())),
    }),
  ),
  /** Valid for one head commit only. */
  reproductions: z.array(reproductionSchema),
  reviews: z.array(reviewSchema),
  debates: z.array(debateSchema),
});
export type Memo = z.infer<typeof memoSchema>;

export function emptyMemo(): Memo {
  return { anchors: [], reproductions: [], reviews: [], debates: [] };
}
