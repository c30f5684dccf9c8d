import { posix } from 'node:path';
import type { CheckedSpec } from '../../engine/change.js';
import { decisionsIn, hasSummary, isPlanFile, statePathFor } from '../../spec/plan/plan.js';
import type { PlacedPlan, Plan, PlanFacts } from '../../spec/plan/plan.js';
import { textOf } from '../../core/ports/repository.js';
import type { Sources } from '../../engine/sources.js';
import type { SpecDocument } from '../../spec/spec.js';
import { findUnfulfilled } from './contracts.js';
import { indexPlans, resolveDependencies } from './dependencies.js';
import { findRemovals } from './removals.js';

export type ReadPlan = (document: SpecDocument) => Plan | null;
type KnownPlan = Omit<PlacedPlan, 'dependencies'>;

/** How many phases away a chain of dependencies is followed, at one read each. */
const MAX_HOPS = 4;

function isExecuted({ merged }: Sources, { path, tasks, finishedByStatus }: SpecDocument): boolean {
  return (
    hasSummary(path, merged.entries) ||
    finishedByStatus ||
    (tasks.length > 0 && tasks.every((task) => task.ticked))
  );
}

function knownPlans(
  sources: Sources,
  readPlan: ReadPlan,
  document: SpecDocument,
  spec?: CheckedSpec,
): KnownPlan[] {
  const plan = readPlan(document);
  if (!plan) return [];
  const executed = isExecuted(sources, document);
  return [{ ...plan, executed, checked: spec !== undefined, followed: spec?.follows ?? false }];
}

/** Adds the plans of the same folders, and those that any of them depends on. */
async function withNeighbours(
  sources: Sources,
  readPlan: ReadPlan,
  checked: KnownPlan[],
  siblings: SpecDocument[],
): Promise<PlacedPlan[]> {
  const planFiles = sources.merged.entries.keys().filter(isPlanFile);
  const index = indexPlans(planFiles);
  const seen = new Set(checked.map(({ path }) => path));
  const known = [...checked];
  const add = (document: SpecDocument): void => {
    if (!seen.has(document.path)) known.push(...knownPlans(sources, readPlan, document));
    seen.add(document.path);
  };
  const placed = (): PlacedPlan[] =>
    known.map((plan) => ({ ...plan, dependencies: resolveDependencies(plan, known, index) }));

  siblings.forEach(add);
  const folders = new Set(checked.map(({ path }) => posix.dirname(path)));
  const beside = planFiles.filter((path) => folders.has(posix.dirname(path)));
  for (let hop = 0; hop < MAX_HOPS; hop += 1) {
    const pending = placed().filter((plan) => plan.checked || !plan.executed);
    const targets = pending.flatMap((plan) =>
      plan.dependencies.flatMap(({ target }) => target ?? []),
    );
    const wanted = [...beside, ...targets].filter((path) => !seen.has(path));
    if (wanted.length === 0) break;
    for (const [path, content] of await sources.merged.read(wanted)) {
      add(sources.reader.read(path, textOf(content) ?? ''));
    }
  }
  return placed().sort((one, other) => (one.path < other.path ? -1 : 1));
}

async function readStates({ merged }: Sources, plans: KnownPlan[]): Promise<PlanFacts['states']> {
  const wanted = plans.flatMap(({ path, decisions }) => {
    const state = decisions.length > 0 ? statePathFor(path, merged.entries) : undefined;
    return state === undefined ? [] : { plan: path, path: state };
  });
  if (wanted.length === 0) return new Map();
  const contents = await merged.read(wanted.map(({ path }) => path));
  return new Map(
    wanted.map(({ plan, path }) => [
      plan,
      { path, decisions: decisionsIn(textOf(contents.get(path)) ?? '') },
    ]),
  );
}

export async function collectPlans(
  sources: Sources,
  specs: CheckedSpec[],
  readPlan: ReadPlan,
): Promise<PlanFacts> {
  const checked = specs.flatMap((spec) => knownPlans(sources, readPlan, spec.document, spec));
  if (checked.length === 0) {
    return { plans: [], states: new Map(), removals: new Map(), unfulfilled: [] };
  }
  const siblings = specs.flatMap((spec) => spec.siblings);
  const plans = await withNeighbours(sources, readPlan, checked, siblings);
  const [states, removals, unfulfilled] = await Promise.all([
    readStates(sources, checked),
    findRemovals(sources, plans),
    findUnfulfilled(sources, plans),
  ]);
  return { plans, states, removals, unfulfilled };
}
