import { z } from 'zod';

export const alignmentIssueSchema = z.object({
  concern_id: z.string(),
  status: z.enum(['UNRESOLVED', 'RESOLVED', 'OVERRIDDEN']),
  resolution: z.enum(['FIX_CODE', 'UPDATE_SPEC', 'IGNORE', 'ACKNOWLEDGE']).nullable(),
});
export type AlignmentIssue = z.infer<typeof alignmentIssueSchema>;

export interface Verdict {
  status: 'COMPLETE' | 'NEEDS_ALIGNMENT' | 'ABORTED';
  /** One for every blocker, present or settled by a fix. */
  issues: AlignmentIssue[];
}
