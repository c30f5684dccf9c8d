import { posix } from 'node:path';
import { isOfReview, type ReportedConcern } from '../../src/core/concern.js';
import { share } from '../accuracy/clone.js';
import { listsForgottenFile, pointsAtDefect, raised, reported } from '../corpus/figures.js';
import type { Replayed } from '../corpus/replay.js';
import { nameOf, readRows, type Row } from '../corpus/rows.js';

function isFoundBy(concerns: ReportedConcern[], defect: Row): boolean {
  if (defect.group !== 'forgotten') return pointsAtDefect(defect, concerns);
  const file = posix.basename(defect.needle);
  return concerns.some((concern) => JSON.stringify(concern).includes(file));
}

function defectsOf({ row }: Replayed): Row[] {
  return readRows('defects').filter((it) => nameOf(it) === nameOf(row) && it.spec === row.spec);
}

/** Whether a warning is worth acting on takes a reader: `--out` has them all. */
export function scoreOf(results: Replayed[]): Record<string, string> {
  const defects = results.flatMap((result) =>
    defectsOf(result).map((defect) => ({
      needle: defect.needle,
      byReview: isFoundBy(reported(result).filter(isOfReview), defect),
      byRules:
        isFoundBy(
          raised(result).filter((it) => !isOfReview(it)),
          defect,
        ) || listsForgottenFile({ ...result, row: defect }),
    })),
  );
  const missed = defects.filter(({ byRules, byReview }) => !byRules && !byReview);
  const failed = results.filter(
    ({ error, concerns }) => error ?? concerns.some(({ rule }) => rule === 'MODEL_UNAVAILABLE'),
  );
  const findings = results.flatMap(reported).filter(isOfReview);
  return {
    'Not reviewed': share(failed.length, results.length),
    'Warnings of the review': String(results.flatMap(raised).filter(isOfReview).length),
    'Notes of the review': String(findings.filter(({ severity }) => severity === 'INFO').length),
    ...(defects.length > 0 && {
      'Defects found by the rules': share(
        defects.filter((it) => it.byRules).length,
        defects.length,
      ),
      'By the review': share(defects.filter((it) => it.byReview).length, defects.length),
      'By either': share(defects.length - missed.length, defects.length),
      Missed: missed.map(({ needle }) => needle).join(', '),
    }),
  };
}
