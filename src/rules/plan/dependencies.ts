import { posix } from 'node:path';
import { groupBy } from '../../core/group.js';
import { inOnePhase, phaseKey, type Plan, planKey } from '../../spec/plan/plan.js';
import type { Dependency } from './plans.js';

/** What `depends_on` can name, from the names of the repository's plan files alone. */
export interface PlanIndex {
  byKey: ReadonlyMap<string, string[]>;
  phases: ReadonlySet<string>;
}

export function indexPlans(paths: readonly string[]): PlanIndex {
  return {
    byKey: groupBy(paths, (path) => planKey(posix.basename(path))),
    phases: new Set(paths.map((path) => phaseKey(posix.basename(posix.dirname(path))))),
  };
}

/** A remark may follow the name, and "plan" precede it. */
function keyOf(name: string): string {
  const [word = ''] = name.replace(/^plan[-_ ]?(?=\d)/i, '').split(/[\s(:]/, 1);
  return planKey(posix.basename(word.slice(0, 300)));
}

function answersTo({ path, phase, number }: Plan, key: string): boolean {
  if (key === planKey(posix.basename(path))) return true;
  if (number === null) return false;
  const folder = planKey(posix.basename(posix.dirname(path)));
  return [
    number,
    `${phase ?? ''}-${number}`,
    `${phase ?? ''}.${number}`,
    `${folder}-${number}`,
  ].includes(key);
}

/** Of several plans of one name, the one beside this phase and not in an archive. */
function nearest(paths: readonly string[], plan: Plan): string | undefined {
  const phases = posix.dirname(posix.dirname(plan.path));
  return paths.find((path) => path.startsWith(`${phases}/`)) ?? paths[0];
}

function namesOtherPhase(name: string, plan: Plan, { phases }: PlanIndex): boolean {
  const isPhaseName = /^(?:phase[-_ ]?)?\d+(?:\.\d+)?(?:-(?!plan)[a-z].*)?$/i.test(name);
  return isPhaseName && phaseKey(name) !== plan.phase && phases.has(phaseKey(name));
}

function comesBefore(one: Plan, other: Plan): boolean {
  return one.path < other.path || (one.wave ?? Infinity) < (other.wave ?? 0);
}

/** A dependency on a whole phase is left out: it orders nothing within this one. */
export function resolveDependencies(
  plan: Plan,
  known: readonly Plan[],
  index: PlanIndex,
): Dependency[] {
  const phase = known.filter((other) => inOnePhase(plan, other));
  return plan.dependsOn.flatMap(({ name, line }) => {
    const key = keyOf(name);
    const neighbour = phase.find((other) => answersTo(other, key));
    // `02` may be a plan or a phase. Read as a later plan, it could make a cycle that is not there.
    const isEarlierPlan = neighbour !== undefined && comesBefore(neighbour, plan);
    if (!isEarlierPlan && namesOtherPhase(name, plan, index)) return [];
    return {
      name,
      line,
      target: neighbour?.path ?? nearest(index.byKey.get(key) ?? [], plan) ?? null,
    };
  });
}
