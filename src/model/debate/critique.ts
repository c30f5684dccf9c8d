import * as z from 'zod/mini';
import { claimSchema, optionalText } from '../claim.js';
import { jsonIn } from '../session.js';

/** Gravest first. */
export const RATINGS = ['BLOCKER', 'WARNING', 'SUGGESTION'] as const;
export type Rating = (typeof RATINGS)[number];

const objectionSchema = z.extend(claimSchema, {
  severity: z.pipe(
    optionalText((word) => word.toUpperCase().replace(/^WARN$/, 'WARNING')),
    z.enum(RATINGS),
  ),
});

/** A finding of the Critic, before its evidence is checked. */
export type Objection = z.infer<typeof objectionSchema>;

export function bySeverity(one: { severity: Rating }, other: { severity: Rating }): number {
  return RATINGS.indexOf(one.severity) - RATINGS.indexOf(other.severity);
}

/** Gravest first. One malformed finding spoils the reply: skipping it could lose a blocker. */
export function parseCritique(reply: string): Objection[] | undefined {
  return jsonIn(reply, z.object({ findings: z.array(objectionSchema) }))?.findings.sort(bySeverity);
}
