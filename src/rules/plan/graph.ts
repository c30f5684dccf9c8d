import type { PlacedPlan } from './plans.js';

/** For each plan that `start` waits for, directly or not, the plan before it on the shortest way. */
export function waitedFor(
  start: PlacedPlan,
  plans: readonly PlacedPlan[],
): Map<PlacedPlan, PlacedPlan> {
  const byPath = new Map(plans.map((plan) => [plan.path, plan]));
  const reachedFrom = new Map<PlacedPlan, PlacedPlan>();
  const queue = [start];
  for (const plan of queue) {
    for (const { target } of plan.dependencies) {
      const next = target === null ? undefined : byPath.get(target);
      if (!next || reachedFrom.has(next)) continue;
      reachedFrom.set(next, plan);
      queue.push(next);
    }
  }
  return reachedFrom;
}

/** The shortest cycle through `start`, beginning there; empty if it is on none. */
export function cycleThrough(start: PlacedPlan, plans: readonly PlacedPlan[]): PlacedPlan[] {
  const reachedFrom = waitedFor(start, plans);
  if (!reachedFrom.has(start)) return [];
  const rest: PlacedPlan[] = [];
  for (let at = reachedFrom.get(start); at && at !== start; at = reachedFrom.get(at)) {
    rest.unshift(at);
  }
  return [start, ...rest];
}
