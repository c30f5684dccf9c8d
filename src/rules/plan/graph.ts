import type { PlacedPlan } from './plans.js';

/** Gives what a plan or a task waits for directly. */
type Awaited<Node> = (node: Node) => Node[];

export function dependenciesAmong(plans: readonly PlacedPlan[]): Awaited<PlacedPlan> {
  const byPath = new Map(plans.map((plan) => [plan.path, plan]));
  return ({ dependencies }) => dependencies.flatMap(({ target }) => byPath.get(target ?? '') ?? []);
}

/** For each that `start` waits for, directly or not, the one before it on the shortest way. */
export function waitedFor<Node>(start: Node, awaited: Awaited<Node>): Map<Node, Node> {
  const reachedFrom = new Map<Node, Node>();
  const queue = [start];
  for (const node of queue) {
    for (const next of awaited(node)) {
      if (reachedFrom.has(next)) continue;
      reachedFrom.set(next, node);
      queue.push(next);
    }
  }
  return reachedFrom;
}

/** The shortest cycle through `start`, beginning there; empty if it is on none. */
export function cycleThrough<Node>(start: Node, awaited: Awaited<Node>): Node[] {
  const reachedFrom = waitedFor(start, awaited);
  if (!reachedFrom.has(start)) return [];
  const rest: Node[] = [];
  for (let at = reachedFrom.get(start); at && at !== start; at = reachedFrom.get(at)) {
    rest.unshift(at);
  }
  return [start, ...rest];
}
