import * as z from 'zod/mini';

/** Trimmed, and empty where the model left it out. */
export function optionalText(tidy: (text: string) => string = String): z.ZodMiniType<string> {
  return z.pipe(
    z.nullish(z.string()),
    z.transform((value) => tidy(value?.trim() ?? '')),
  );
}

/** A passage of a file, as a model cites it. */
export const citationFields = {
  path: optionalText((path) => path.replace(/^\.\//, '').replace(/:\d[\d-]{0,20}$/, '')),
  code_quote: optionalText(),
};

/** What the Reviewer's and the Critic's findings share. */
export const claimSchema = z.object({
  title: z.string().check(z.trim(), z.minLength(1)),
  message: optionalText(),
  spec_quote: optionalText(),
  ...citationFields,
  absent: optionalText((text) => text.replace(/^`(.+)`$/, '$1')),
});

/** A model's finding, before its evidence is checked. */
export type ModelClaim = z.infer<typeof claimSchema>;
export type Citation = Pick<ModelClaim, 'path' | 'code_quote'>;
