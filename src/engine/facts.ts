import type { Facts } from './change.js';
import type { Inspection, InspectionRequest } from './inspection.js';
import type { Snapshot } from '../core/ports/repository.js';
import type { SpecReader } from '../spec/spec.js';
import { startStopwatch } from '../core/stopwatch.js';
import { collectSystemState } from '../collectors/baseline/baseline.js';
import { checkBranchSettings, type SettingsReader } from '../rules/scope/branch-settings.js';
import { collectDrift } from '../rules/drift/drift.js';
import { collectLifecycle } from '../rules/lifecycle/lifecycle.js';
import { collectPlans, type ReadPlan } from '../rules/plan/plans.js';
import { collectGrounding } from '../rules/grounding/grounding.js';
import { collectScripts } from '../rules/scripts/scripts.js';
import { openSources } from './open-sources.js';
import { placeSpecs } from './specs/place.js';
import { findSpecs } from './specs/read.js';

interface Collected {
  facts: Facts;
  merged: Snapshot;
  timings: Omit<Inspection['timings'], 'total'>;
}

/** All that the rules will see, but for the model's review. */
export async function collectFacts(
  request: InspectionRequest & Required<Pick<InspectionRequest, 'stage' | 'memo'>>,
  readers: { specs: SpecReader; plan: ReadPlan; settings: SettingsReader },
): Promise<Collected> {
  const { settings, now, stage, memo } = request;
  const lap = startStopwatch();
  const sources = await openSources(request, readers.specs);
  const git = lap();

  const found = await findSpecs(sources, request);
  const specs = await placeSpecs(sources, found.specs, request);
  const examined = stage === 'full' ? specs : [];
  const [drift, grounding, scripts, plans, lifecycle, invalidSettings] = await Promise.all([
    collectDrift(sources, specs),
    collectGrounding(sources, examined),
    collectScripts(sources, examined),
    collectPlans(sources, examined, readers.plan),
    collectLifecycle(sources, examined, request),
    checkBranchSettings(sources, readers.settings),
  ]);
  const files = lap();

  const state = await collectSystemState(sources, examined, request);
  const build = lap();

  const { position, base, merged } = sources;
  const facts: Facts = {
    ...{ settings, stage, now, position, files: { base: base.entries, merged: merged.entries } },
    ...{ ...found, specs, ...state, debates: memo.debates },
    ...{ drift, grounding, scripts, plans, lifecycle, invalidSettings },
  };
  return { facts, merged, timings: { git, build, files } };
}
