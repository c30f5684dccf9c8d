import { collectFacts } from './facts.js';
import { nextMemo } from './next-memo.js';
import { affectsSettings } from '../config/load.js';
import type { Inspection, InspectionRequest } from './inspection.js';
import { emptyMemo } from './memo.js';
import { startStopwatch } from '../core/stopwatch.js';
import { review } from '../model/review/review.js';
import { runRules } from './concerns.js';
import { RULES_OF_STAGE } from '../rules/index.js';
import { loadSettings } from './settings.js';
import { readPlan } from '../spec/plan/read.js';
import { createSpecReader } from '../spec/reader.js';

/** The costly half of a check: from a base and a head to concerns. */
export async function inspect(request: InspectionRequest): Promise<Inspection> {
  const { settings, configPath, redact, stage = 'full', memo = emptyMemo() } = request;
  try {
    const elapsed = startStopwatch();
    const { facts, merged, timings } = await collectFacts(
      { ...request, stage, memo },
      {
        specs: createSpecReader(settings),
        plan: readPlan,
        settings: {
          affects: (path) => affectsSettings(path, configPath),
          load: (read) => loadSettings(read, configPath),
        },
      },
    );
    const model = stage === 'full' ? request.model : undefined;
    const reviewed = await review(facts, { merged, model, remembered: memo.reviews, redact });
    const change = { ...facts, review: reviewed };
    const concerns = runRules(RULES_OF_STAGE[stage], change, redact);
    return {
      ...{ change, merged, concerns, redact },
      memo: nextMemo(change, concerns),
      timings: { ...timings, total: elapsed() },
    };
  } finally {
    request.repository.release();
  }
}
