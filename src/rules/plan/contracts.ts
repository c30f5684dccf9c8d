import { countsAsWork, isAttachment } from '../../core/file-kinds.js';
import { textOf } from '../../core/ports/repository.js';
import { type Context, notRun } from '../../facts/context.js';
import { changedPaths, isPlanningRecord } from '../../spec/plan/plan.js';
import type { PlacedPlan } from './plans.js';
import { isPattern } from './zones.js';

/** A contract of a plan that is implemented. */
export interface Promised {
  plan: PlacedPlan;
  name: string;
  line: number;
}

/** "Nowhere in the code" is only said after reading all of it, which past this takes too long. */
const MAX_SEARCHED_FILES = 20_000;
const FILES_PER_BATCH = 5_000;

/** A route is often mounted in parts, and a method is apart from its class, so the last part will do. */
function traceOf(name: string): string {
  const parts = name.split(name.startsWith('/') ? '/' : /[.:]+/);
  return parts.findLast((part) => /^[\w$.-]+$/.test(part)) ?? name;
}

function isImplemented(plan: PlacedPlan, changed: ReadonlySet<string>): boolean {
  const files = changedPaths(plan).filter(({ path }) => !path.endsWith('/') && !isPattern(path));
  const touchesAll = files.length > 0 && files.every(({ path }) => changed.has(path));
  return plan.executed || (plan.followed && touchesAll);
}

/** What implemented plans promise, and no source file has in its path or its text. */
export async function findUnfulfilled(
  { position, merged, skip }: Context,
  plans: readonly PlacedPlan[],
): Promise<Promised[]> {
  const changed = new Set(position.branchChanges.map(({ path }) => path));
  let absent = plans
    .filter((plan) => plan.checked && isImplemented(plan, changed))
    .flatMap((plan) =>
      plan.contracts.flatMap(({ name, line }) => (name ? { plan, name, line } : [])),
    );
  if (absent.length === 0) return [];
  const code = merged.entries
    .keys()
    .filter((path) => countsAsWork(path) && !isPlanningRecord(path) && !isAttachment(path));
  if (code.length > MAX_SEARCHED_FILES) {
    skip(notRun('interface contracts', 'The repository has too many source files to search.'));
    return [];
  }
  for (let start = 0; start < code.length && absent.length > 0; start += FILES_PER_BATCH) {
    const files = await merged.read(code.slice(start, start + FILES_PER_BATCH));
    const texts = [...files].flatMap(([path, content]) => [path, textOf(content) ?? '']);
    absent = absent.filter(({ name }) => !texts.some((text) => text.includes(traceOf(name))));
  }
  return absent;
}
