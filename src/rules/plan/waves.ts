import { posix } from 'node:path';
import * as z from 'zod/mini';
import { countsAsWork } from '../../core/file-kinds.js';
import { parseJson } from '../../core/json.js';
import type { Context } from '../../facts/context.js';
import { changedPaths, inOnePhase, isPlanningRecord, type Zone } from '../../spec/plan/plan.js';
import { dependenciesAmong, waitedFor } from './graph.js';
import { type PlacedPlan, plansOf } from './plans.js';
import { isPattern, zoneFinder } from './zones.js';

/** A plan that has yet to run. */
export interface Pending {
  plan: PlacedPlan;
  /** The first line that names each of the source files that it changes. */
  files: Map<string, number>;
  /** Those of them that `files_modified` or a task's `<files>` has. */
  listed: ReadonlySet<string>;
  zoneOf: (path: string) => Zone | undefined;
  /** The plans that run at the same time. */
  parallel: Pending[];
}

const off = z.literal(false);
const inTurnSchema = z.union([
  z.object({ parallelization: z.union([off, z.object({ enabled: off })]) }),
  z.object({ use_worktrees: off }),
  z.object({ workflow: z.object({ use_worktrees: off }) }),
]);

async function runsInTurn({ merged }: Context, { path }: PlacedPlan): Promise<boolean> {
  const folder = /^.*?\.planning\//.exec(path)?.[0] ?? '.planning/';
  return parseJson((await merged.text(`${folder}config.json`)) ?? '', inTurnSchema) !== undefined;
}

function pendingOf(plan: PlacedPlan, { merged }: Context): Pending {
  const isFile = (path: string): boolean =>
    merged.entries.has(path) ||
    (posix.extname(path) !== '' && !path.endsWith('/') && !isPattern(path));
  const listed = changedPaths(plan);
  const changed = [
    ...listed,
    ...plan.ordered.filter(({ path }) => merged.entries.has(path)),
  ].filter(({ path }) => isFile(path) && countsAsWork(path) && !isPlanningRecord(path));
  return {
    plan,
    files: new Map(changed.reverse().map(({ path, line }) => [path, line])),
    listed: new Set(listed.map(({ path }) => path)),
    zoneOf: zoneFinder(plan.ownership),
    parallel: [],
  };
}

export async function wavesOf(context: Context): Promise<Pending[]> {
  const plans = await context.ask(plansOf);
  const waiting = plans.filter((plan) => plan.wave !== null && !plan.executed);
  const inTurn = await Promise.all(waiting.map((plan) => runsInTurn(context, plan)));
  const pending = waiting
    .filter((_, index) => !inTurn[index])
    .map((plan) => pendingOf(plan, context));
  const awaited = dependenciesAmong(plans);
  const after = new Map(pending.map(({ plan }) => [plan, waitedFor(plan, awaited)]));
  const runTogether = (one: PlacedPlan, other: PlacedPlan): boolean =>
    one !== other &&
    inOnePhase(one, other) &&
    one.wave === other.wave &&
    !after.get(one)?.has(other) &&
    !after.get(other)?.has(one);
  for (const own of pending)
    own.parallel = pending.filter(({ plan }) => runTogether(own.plan, plan));
  return pending;
}
