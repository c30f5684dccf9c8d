import type { RelatedFile } from '../code/related/rank.js';
import type { Settings } from '../config/settings.js';
import { buildsOf, validationsOf } from './baseline/commands.js';
import type { Baseline } from './baseline/results.js';
import { schemaPathsOf, schemasOf } from './baseline/schemas.js';
import { directoryTrees } from './baseline/trees.js';
import type { Context } from './context.js';
import { type Drift, driftOf } from './drift/drift.js';
import type { Position } from './git/position.js';
import { relatedOf } from './related.js';
import type { Stage } from './request.js';
import type { SpecSet } from './specs/checked.js';

/** What a model is told to trust over the spec. What no rule asked for is empty. */
export interface GroundTruth extends SpecSet {
  settings: Settings;
  stage: Stage;
  now: Date;
  position: Position;
  baseline: Baseline;
  drift: Drift[];
  /** The files that each spec may have forgotten, by the spec's path. */
  related: ReadonlyMap<string, RelatedFile[]>;
}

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
