import * as z from 'zod/mini';

export const alignmentIssueSchema = z.object({
  concern_id: z.string(),
  status: z.enum(['UNRESOLVED', 'RESOLVED', 'OVERRIDDEN']),
  resolution: z.nullable(z.enum(['FIX_CODE', 'UPDATE_SPEC', 'IGNORE', 'ACKNOWLEDGE'])),
});
export type AlignmentIssue = z.infer<typeof alignmentIssueSchema>;

export interface Verdict {
  status: 'COMPLETE' | 'NEEDS_ALIGNMENT' | 'ABORTED';
  /** One for every blocker, present or settled by a fix. */
  issues: AlignmentIssue[];
}

export function isOpen(issue: AlignmentIssue): boolean {
  return issue.status === 'UNRESOLVED';
}

/** The blockers among `concerns` that nobody has settled. */
export function openBlockers<Item extends { id: string }>(
  concerns: readonly Item[],
  issues: readonly AlignmentIssue[],
): Item[] {
  const open = new Set(issues.filter(isOpen).map((issue) => issue.concern_id));
  return concerns.filter((concern) => open.has(concern.id));
}
