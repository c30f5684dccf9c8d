import { foundIn } from '../../alignment/align.js';
import { foldOverflow } from '../../alignment/overflow.js';
import { isBlocker, type Concern } from '../../core/concern.js';
import { isCode } from '../../core/file-kinds.js';
import type { Inspection, InspectionRequest } from '../../engine/inspection.js';
import { inspect } from '../../engine/session.js';
import { buildReport } from '../../report/build.js';
import type { Allowance, SubjectFindings } from '../run.js';
import type { RunCache } from './run-cache.js';

export async function check(
  cache: RunCache,
  request: InspectionRequest,
  { mayRunCode, mayAskModel }: Allowance,
): Promise<SubjectFindings> {
  const { model } = request.settings;
  const whole = await inspect({
    ...request,
    mayReproduce: mayRunCode,
    model: model && mayAskModel ? cache.reviewer(model) : undefined,
  });
  const inspection = { ...whole, concerns: foldOverflow(whole.concerns) };
  return {
    ...foundIn(inspection),
    memo: inspection.memo,
    repaired: mayRunCode ? await repairedBy(cache, request, inspection) : null,
    context: inspection.change.review.context,
    report: (verdict) => buildReport(inspection, verdict),
  };
}

function commandFailures({ concerns }: Inspection): Concern[] {
  return concerns.filter((concern) => concern.category === 'BUILD' && isBlocker(concern));
}

/** After a failed set-up or build, the absence of another failure in that project proves nothing. */
function keepsOpen(left: Concern, failure: Concern): boolean {
  if (left.rule !== 'BASELINE_BUILD_FAILURE') {
    return left.project === failure.project && left.subject === failure.subject;
  }
  return left.project === failure.project || [left.project, failure.project].includes('.');
}

/** Without this, no spec pull request could bring the repair of base's build. */
async function repairedBy(
  cache: RunCache,
  request: InspectionRequest,
  onBase: Inspection,
): Promise<string[]> {
  const failures = commandFailures(onBase);
  const changesCode = onBase.change.position.branchChanges.some(({ path }) => isCode(path));
  if (failures.length === 0 || !changesCode) return [];
  const runner = await cache.runnerOnMerge(request, request.head.commit);
  if (!runner) return [];
  const left = commandFailures(await inspect({ ...request, runner, openPlans: undefined }));
  return failures
    .filter((failure) => !left.some((other) => keepsOpen(other, failure)))
    .map(({ hash }) => hash);
}
