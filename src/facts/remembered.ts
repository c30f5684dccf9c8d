import * as z from 'zod/mini';

const reproductionSchema = z.object({
  spec: z.string(),
  outcome: z.enum(['reproduced', 'not-reproduced', 'not-run']),
  /** The output's excerpt, or why it was not run. */
  detail: z.string(),
  fingerprint: z.string(),
});
export type Reproduction = z.infer<typeof reproductionSchema>;

/** The facts that an earlier check found out, and a later one could not. */
export const rememberedSchema = z.object({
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
});
export type RememberedFacts = z.infer<typeof rememberedSchema>;
