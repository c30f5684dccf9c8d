import type { ReportedConcern } from '../../src/core/concern.js';
import type { Replayed } from './replay.js';
import { nameOf } from './rows.js';

function keyOf({ rule, location, subject }: ReportedConcern): string {
  return `${rule} ${location ? `${location.path} ` : ''}${subject}`;
}

function describe(concern: ReportedConcern): string {
  return `${concern.severity} ${keyOf(concern)} (line ${concern.location?.line ?? '-'})`;
}

/** One line for each finding that came, went, or changed its id or severity. */
export function differences(before: Replayed, after: Replayed): string[] {
  const unmatched = new Set(before.concerns);
  const take = (test: (old: ReportedConcern) => boolean): ReportedConcern | undefined => {
    const old = [...unmatched].find(test);
    if (old) unmatched.delete(old);
    return old;
  };
  const lines = after.concerns
    .map((concern) => ({ concern, sameId: take(({ id }) => id === concern.id) }))
    .flatMap(({ concern, sameId }) => {
      const old = sameId ?? take((it) => keyOf(it) === keyOf(concern));
      if (!old) return `+ ${describe(concern)}`;
      if (old.id !== concern.id) return `id ${old.id} became ${concern.id}: ${describe(concern)}`;
      return old.severity === concern.severity
        ? []
        : `~ ${old.severity} became ${describe(concern)}`;
    });
  const gone = [...unmatched].map((concern) => `- ${describe(concern)}`);
  const error = before.error === after.error ? [] : [`error: ${after.error ?? 'gone'}`];
  return [...lines, ...gone, ...error].map((line) => `${nameOf(after.row)} ${line}`);
}
