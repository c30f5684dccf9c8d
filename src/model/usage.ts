import * as z from 'zod/mini';

export const modelUsageSchema = z.object({
  requests: z.int(),
  input_tokens: z.int(),
  /** The part of `input_tokens` that the provider read from its cache. */
  cached_tokens: z._default(z.int(), 0),
  output_tokens: z.int(),
  dropped_findings: z.int(),
});
export type ModelUsage = z.infer<typeof modelUsageSchema>;

export function noUsage(): ModelUsage {
  return { requests: 0, input_tokens: 0, cached_tokens: 0, output_tokens: 0, dropped_findings: 0 };
}
