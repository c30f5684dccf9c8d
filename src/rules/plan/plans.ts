import { posix } from 'node:path';
import { flatMapAsync } from '../../core/group.js';
import { textOf } from '../../core/ports/repository.js';
import { type Context, notRun } from '../../facts/context.js';
import type { CheckedSpec } from '../../facts/specs/checked.js';
import { allTicked, progressOf } from '../../facts/work/progress.js';
import { hasSummary, isPlanFile, type Plan } from '../../spec/plan/plan.js';
import { readPlan } from '../../spec/plan/read.js';
import type { SpecDocument } from '../../spec/spec.js';
import type { Check, Finding } from '../rule.js';
import { indexPlans, resolveDependencies } from './dependencies.js';

export interface Dependency {
  name: string;
  line: number;
  /** The plan's path; null if there is none. */
  target: string | null;
}

/** A plan with what the repository says about it. */
export interface PlacedPlan extends Plan {
  /** One of the specs under check, and not just their neighbour. */
  checked: boolean;
  /** The branch implements it. */
  followed: boolean;
  /** It has its summary, a finished status or only ticked boxes. */
  executed: boolean;
  /** The branch has done its work, or most of it. */
  carriedOut: boolean;
  dependencies: Dependency[];
}

type KnownPlan = Omit<PlacedPlan, 'dependencies'>;

/** How many phases away a chain of dependencies is followed, at one read each. */
const MAX_HOPS = 4;

function knownPlans(context: Context, document: SpecDocument, spec?: CheckedSpec): KnownPlan[] {
  const plan = readPlan(document);
  if (!plan) return [];
  const progress = spec && context.ask(progressOf)(spec);
  const carriedOut = progress !== undefined && progress.state !== 'proposed';
  const saysSo =
    document.status !== 'open' ||
    hasSummary(document.path, context.merged.entries) ||
    allTicked(document.tasks);
  const executed = saysSo && (!progress || carriedOut || progress.isClaimed);
  return [
    {
      ...plan,
      executed,
      carriedOut,
      checked: spec !== undefined,
      followed: spec?.follows ?? false,
    },
  ];
}

/** Adds the plans of the same folders, and those that any of them depends on. */
async function withNeighbours(
  sources: Context,
  checked: KnownPlan[],
  siblings: SpecDocument[],
): Promise<PlacedPlan[]> {
  const planFiles = sources.merged.entries.keys().filter(isPlanFile);
  const index = indexPlans(planFiles);
  const seen = new Set(checked.map(({ path }) => path));
  const known = [...checked];
  const add = (document: SpecDocument): void => {
    if (!seen.has(document.path)) known.push(...knownPlans(sources, document));
    seen.add(document.path);
  };
  const placed = (): PlacedPlan[] =>
    known.map((plan) => ({ ...plan, dependencies: resolveDependencies(plan, known, index) }));

  siblings.forEach(add);
  const folders = new Set(checked.map(({ path }) => posix.dirname(path)));
  const beside = planFiles.filter((path) => folders.has(posix.dirname(path)));
  for (let hop = 0; hop <= MAX_HOPS; hop += 1) {
    const pending = placed().filter((plan) => plan.checked || !plan.executed);
    const targets = pending.flatMap((plan) =>
      plan.dependencies.flatMap(({ target }) => target ?? []),
    );
    const wanted = [...beside, ...targets].filter((path) => !seen.has(path));
    if (wanted.length === 0) break;
    if (hop === MAX_HOPS) {
      const why = `They are over ${MAX_HOPS} phases away, along plans that are not carried out.`;
      sources.skip(notRun('the earliest dependencies of a plan', why));
      break;
    }
    for (const [path, content] of await sources.merged.read(wanted)) {
      add(sources.reader.read(path, textOf(content) ?? ''));
    }
  }
  return placed().sort((one, other) => (one.path < other.path ? -1 : 1));
}

/** The checked plans, those of their phases and those that they depend on, by path. */
export async function plansOf(context: Context): Promise<PlacedPlan[]> {
  const { specs } = context;
  const checked = specs.flatMap((spec) => knownPlans(context, spec.document, spec));
  if (checked.length === 0) return [];
  return withNeighbours(
    context,
    checked,
    specs.flatMap((spec) => spec.siblings),
  );
}

/** A `check` that looks at one of the checked plans at a time. */
export function eachPlan(
  check: (plan: PlacedPlan, context: Context) => Finding[] | Promise<Finding[]>,
): Check {
  return async (context) =>
    flatMapAsync(await context.ask(plansOf), async (plan) =>
      plan.checked ? check(plan, context) : [],
    );
}
