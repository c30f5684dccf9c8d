import { z } from 'zod';

/** A debate that ended with blockers, remembered while its spec stays the same. */
export const debateSchema = z.object({
  spec: z.string(),
  digest: z.string(),
  rounds: z.int(),
  blockers: z.array(z.string()),
});
export type Debate = z.infer<typeof debateSchema>;
