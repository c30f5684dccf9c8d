import { foundIn } from '../../alignment/align.js';
import { foldOverflow } from '../../alignment/overflow.js';
import { type Concern, isBlocker } from '../../core/concern.js';
import { affectsBuild } from '../../core/file-kinds.js';
import type { Inspection, InspectionRequest } from '../../engine/inspection.js';
import type { Memo } from '../../engine/memo.js';
import { inspect } from '../../engine/session.js';
import { succeeded } from '../../facts/baseline/results.js';
import { buildReport } from '../../report/build.js';
import type { Allowance, SubjectFindings } from '../run.js';
import { recording } from './command-results.js';
import type { Build, RunCache } from './run-cache.js';
import { suggestionsFor } from './suggestions.js';

export async function check(
  cache: RunCache,
  request: InspectionRequest & { memo: Memo },
  build: Build,
  { mayRunCode, mayAskModel, known }: Allowance,
): Promise<SubjectFindings> {
  const { agent, model } = cache.reviewer(request.settings);
  const { redact, memo } = request;
  const { runner, results } = recording(build.runner, { commit: build.commit, redact, known });
  const key = `${request.head.commit} ${request.base.name}`;
  const whole = await inspect({
    ...request,
    memo: { ...memo, reviews: cache.reviews.get(key) ?? memo.reviews },
    runner,
    mayReproduce: mayRunCode,
    agent,
    model: mayAskModel ? model : undefined,
  });
  if (whole.change.review.usage) cache.reviews.set(key, whole.memo.reviews);
  const inspection = { ...whole, concerns: foldOverflow(whole.concerns) };
  return {
    ...foundIn(inspection),
    memo: inspection.memo,
    repaired: mayRunCode ? await repairedBy(cache, request, inspection) : null,
    commands: results,
    context: inspection.change.review.context,
    report: (verdict) => buildReport(inspection, verdict),
    suggestions: (verdict) => suggestionsFor(inspection, verdict),
  };
}

function commandFailures({ concerns }: Inspection): Concern[] {
  return concerns.filter((concern) => concern.project !== null && isBlocker(concern));
}

/** After a failed set-up or build, a project's later commands do not run, so they prove nothing. */
function isRepaired({ project, subject }: Concern, merged: Inspection): boolean {
  const isBroken = merged.change.baseline.builds.some(
    ({ root, result }) => !succeeded(result) && (root === project || [root, project].includes('.')),
  );
  const failsStill = commandFailures(merged).some(
    (left) => left.project === project && left.subject === subject,
  );
  return !isBroken && !failsStill;
}

/** Runs base's failed commands on the merge, so that a spec pull request can repair the build. */
async function repairedBy(
  cache: RunCache,
  request: InspectionRequest,
  onBase: Inspection,
): Promise<string[]> {
  const failures = commandFailures(onBase);
  const { branchChanges, below } = onBase.change.position;
  const changesCode = [...branchChanges, ...(below?.changes ?? [])].some(({ path }) =>
    affectsBuild(path),
  );
  if (failures.length === 0 || !changesCode) return [];
  const runner = await cache.runnerOnMerge(request.head.commit, request);
  if (!runner) return [];
  const merged = await inspect({ ...request, runner, openPlans: undefined });
  return failures.filter((failure) => isRepaired(failure, merged)).map(({ hash }) => hash);
}
