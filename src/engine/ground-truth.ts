import { buildsOf, validationsOf } from '../collectors/baseline/commands.js';
import { schemaPathsOf, schemasOf } from '../collectors/baseline/schemas.js';
import { directoryTrees } from '../collectors/baseline/trees.js';
import type { ReviewResult } from '../model/review/result.js';
import { review } from '../model/review/review.js';
import { codeOf } from '../rules/code/repository-code.js';
import { driftOf } from '../rules/drift/drift.js';
import type { GroundTruth } from './change.js';
import type { Context } from './context.js';
import { relatedOf } from './related.js';
import { workOf } from './work.js';

export async function groundTruthOf(context: Context): Promise<GroundTruth> {
  const { settings, stage, now, position, specs, disabled, unreadable, absent, answered } = context;
  const isFull = stage === 'full';
  const baseline = {
    builds: (await answered(buildsOf)) ?? [],
    validations: (await answered(validationsOf)) ?? [],
    schemas: isFull ? await context.ask(schemasOf) : [],
    missingSchemas: isFull ? context.ask(schemaPathsOf).missing : [],
    trees: isFull ? directoryTrees(context) : [],
  };
  const drift = (await answered(driftOf)) ?? [];
  const facts = { baseline, drift, related: await context.ask(relatedOf) };
  return { settings, stage, now, position, specs, disabled, unreadable, absent, ...facts };
}

/** The model's context and, where a model is set, its review. */
export async function reviewOf(context: Context): Promise<ReviewResult> {
  const { repository, base, merged, raised, request } = context;
  const { model, agent, handover, memo, redact } = request;
  const worked = (await context.ask(workOf)).flatMap(({ specs }) => specs);
  return review(await context.ask(groundTruthOf), {
    ...{ repository, base, merged, raised, model, agent, handover, redact },
    specs: [...new Set([...context.specs, ...worked])],
    code: context.ask(codeOf),
    remembered: memo?.reviews ?? [],
  });
}
