import { collectSystemState } from './collectors/baseline/baseline.js';
import { checkBranchSettings } from './collectors/branch-settings.js';
import { collectDrift } from './collectors/drift/drift.js';
import { collectLifecycle } from './collectors/lifecycle/lifecycle.js';
import { collectOpenPlans } from './collectors/lifecycle/open-plans.js';
import { nextMemo } from './collectors/memo.js';
import { collectPlans } from './collectors/plans.js';
import { collectGrounding } from './collectors/references/grounding.js';
import { collectScripts } from './collectors/scripts.js';
import { openSources } from './collectors/sources.js';
import { placeSpecs } from './collectors/specs/place.js';
import { findSpecs } from './collectors/specs/read.js';
import { affectsSettings, completeSettings, readSettings, type ReadText } from './config/load.js';
import { settingsSchema } from './config/schema.js';
import type { Facts } from './domain/change.js';
import { emptyMemo } from './domain/memo.js';
import type { Inspection, InspectionRequest } from './domain/inspection.js';
import type { OpenPlan, OpenPullRequest } from './domain/lifecycle.js';
import type { Settings } from './domain/settings.js';
import { startStopwatch } from './domain/stopwatch.js';
import { review } from './review/review.js';
import { runRules } from './rules/engine.js';
import { RULES, RULES_OF_STAGE } from './rules/index.js';
import { readPlan } from './spec/plan/read.js';
import { createSpecReader } from './spec/reader.js';

export { affectsSettings };
export { namedSpecs } from './domain/description.js';

const RULE_NAMES = RULES.map(({ name }) => name);

/** The costly half of a check: from a base and a head to concerns. */
export function inspect(request: InspectionRequest): Promise<Inspection> {
  return collectAndJudge(request).finally(request.repository.release);
}

async function collectAndJudge(request: InspectionRequest): Promise<Inspection> {
  const { settings, configPath, now, redact, stage = 'full', memo = emptyMemo() } = request;
  const lap = startStopwatch();
  const sources = await openSources(request, createSpecReader(settings));
  const git = lap();

  const found = await findSpecs(sources, request);
  const specs = await placeSpecs(sources, found.specs, request);
  const examined = stage === 'full' ? specs : [];
  const [drift, grounding, scripts, plans, lifecycle, invalidSettings] = await Promise.all([
    collectDrift(sources, specs),
    collectGrounding(sources, examined),
    collectScripts(sources, examined),
    collectPlans(sources, examined, readPlan),
    collectLifecycle(sources, examined, request),
    checkBranchSettings(sources, {
      affects: (path) => affectsSettings(path, configPath),
      load: (read) => loadSettings(read, configPath),
    }),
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
  const model = stage === 'full' ? request.model : undefined;
  const reviewed = await review(facts, { merged, model, remembered: memo.reviews, redact });
  const change = { ...facts, review: reviewed };
  const concerns = runRules(RULES_OF_STAGE[stage], change, redact);
  const timings = { git, build, files, total: git + build + files + lap() };
  return { change, merged, concerns, memo: nextMemo(change, concerns), redact, timings };
}

export function loadSettings(read: ReadText, configPath?: string): Promise<Settings> {
  return readSettings(settingsSchema(RULE_NAMES), read, configPath);
}

export function defaultSettings(): Settings {
  return completeSettings('', settingsSchema(RULE_NAMES).parse({}));
}

export function openPlansOf(
  request: Pick<InspectionRequest, 'repository' | 'settings' | 'base'>,
  pullRequests: readonly OpenPullRequest[],
): Promise<OpenPlan[]> {
  return collectOpenPlans({ ...request, reader: createSpecReader(request.settings) }, pullRequests);
}
