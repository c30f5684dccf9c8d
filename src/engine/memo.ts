import * as z from 'zod/mini';
import { rememberedSchema } from '../facts/remembered.js';
import { debateSchema } from '../model/debate/outcome.js';
import { reviewSchema } from '../model/review/result.js';

/** What one inspection hands to the next, because a later one cannot find it out again. */
export const memoSchema = z.extend(rememberedSchema, {
  reviews: z.array(reviewSchema),
  debates: z.array(debateSchema),
});
export type Memo = z.infer<typeof memoSchema>;

export function emptyMemo(): Memo {
  return { anchors: [], reproductions: [], reviews: [], debates: [] };
}
