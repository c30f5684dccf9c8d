import { countsAsWork, isAttachment } from '../../core/file-kinds.js';
import { escapePattern } from '../../core/pattern.js';
import { textOf } from '../../core/ports/repository.js';
import type { Sources } from '../../facts/sources.js';
import { changedPaths, inOnePhase, isPlanningRecord } from '../../spec/plan/plan.js';
import type { PlacedPlan } from './plans.js';
import { isPattern } from './zones.js';

/** A contract that was not found: in all of the code, or only in the plans' own files. */
export interface Promised {
  plan: PlacedPlan;
  name: string;
  line: number;
  searched: 'all' | 'listed';
}

/** "Nowhere in the code" is only said after reading all of it, which past this takes too long. */
const MAX_SEARCHED_FILES = 20_000;
const FILES_PER_BATCH = 5_000;

/** A route is often mounted in parts or spelt by folders, and a method is apart from its class. */
function traceOf(name: string): RegExp {
  if (!name.startsWith('/')) {
    const last = name.split(/[.:]+/).at(-1) ?? name;
    return new RegExp(`(?<![\\w$])${escapePattern(last)}(?![\\w$])`);
  }
  const fixed = name.split('/').filter((segment) => /^[\w.-]+$/.test(segment));
  const route = escapePattern(fixed.slice(-2).join('/'));
  const last = escapePattern(fixed.at(-1) ?? '');
  return new RegExp(
    `${route}(?![\\w-])|["'\`}\\]>]/${last}(?![\\w-])|/:\\w{1,40}/${last}|\\(["']${last}/?["']`,
  );
}

function isImplemented(plan: PlacedPlan, changed: ReadonlySet<string>): boolean {
  const files = changedPaths(plan).filter(({ path }) => !path.endsWith('/') && !isPattern(path));
  const touchesAll = files.length > 0 && files.every(({ path }) => changed.has(path));
  return plan.executed || (plan.followed && touchesAll);
}

/** What implemented plans promise, less what a plan of the phase has yet to deliver. */
function promisesDue(plans: readonly PlacedPlan[], changed: ReadonlySet<string>): Promised[] {
  const pending = plans.filter((plan) => !isImplemented(plan, changed));
  return plans
    .filter((plan) => plan.checked && !pending.includes(plan))
    .flatMap((plan) => {
      const toCome = pending
        .filter((other) => inOnePhase(plan, other))
        .flatMap(({ lines }) => lines);
      return plan.contracts.flatMap(({ name, line }) =>
        name === null || toCome.some((text) => text.includes(name))
          ? []
          : { plan, name, line, searched: 'listed' as const },
      );
    });
}

async function absentFrom(
  { merged }: Sources,
  paths: readonly string[],
  promises: Promised[],
): Promise<Promised[]> {
  if (promises.length === 0) return [];
  const files = [...(await merged.read(paths))];
  return promises.filter(({ name }) => {
    const trace = traceOf(name);
    return !files.some(
      ([path, content]) =>
        (name.startsWith('/') && trace.test(path)) || trace.test(textOf(content) ?? ''),
    );
  });
}

/** Looks in the plans' own files first, so that a kept promise costs one small read. */
export async function findUnfulfilled(
  sources: Sources,
  plans: readonly PlacedPlan[],
): Promise<Promised[]> {
  const changed = new Set(sources.position.branchChanges.map(({ path }) => path));
  const mayKeepPromise = (path: string): boolean =>
    countsAsWork(path) && !isPlanningRecord(path) && !isAttachment(path);
  const listed = plans.flatMap(changedPaths).map(({ path }) => path);
  let absent = await absentFrom(
    sources,
    listed.filter(mayKeepPromise),
    promisesDue(plans, changed),
  );
  if (absent.length === 0) return [];

  const code = sources.merged.entries.keys().filter(mayKeepPromise);
  if (code.length > MAX_SEARCHED_FILES) return absent;
  for (let start = 0; start < code.length; start += FILES_PER_BATCH) {
    absent = await absentFrom(sources, code.slice(start, start + FILES_PER_BATCH), absent);
  }
  return absent.map((promise) => ({ ...promise, searched: 'all' }));
}
