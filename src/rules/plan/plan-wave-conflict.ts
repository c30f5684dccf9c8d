import { posix } from 'node:path';
import { isSource } from '../../core/file-kinds.js';
import type { Context } from '../../engine/context.js';
import type { Finding, Rule } from '../../engine/rule.js';
import {
  changedPaths,
  inOnePhase,
  isPlanningRecord,
  planName,
  type Zone,
} from '../../spec/plan/plan.js';
import { quotedLine } from '../evidence.js';
import { waitedFor } from './graph.js';
import { plansOf, type PlacedPlan } from './plans.js';
import { isPattern, zoneFinder } from './zones.js';

/** A plan that has yet to run, with the first line that lists each of its source files. */
interface Pending {
  plan: PlacedPlan;
  files: Map<string, number>;
  after: ReadonlyMap<PlacedPlan, unknown>;
  zoneOf: (path: string) => Zone | undefined;
}

function pendingPlans(plans: PlacedPlan[], { merged }: Context): Pending[] {
  const isFile = (path: string): boolean =>
    merged.entries.has(path) ||
    (posix.extname(path) !== '' && !path.endsWith('/') && !isPattern(path));
  return plans
    .filter((plan) => plan.wave !== null && !plan.executed)
    .map((plan) => {
      const listed = changedPaths(plan).filter(
        ({ path }) => isFile(path) && isSource(path) && !isPlanningRecord(path),
      );
      return {
        plan,
        files: new Map(listed.reverse().map(({ path, line }) => [path, line])),
        after: waitedFor(plan, plans),
        zoneOf: zoneFinder(plan.ownership),
      };
    });
}

function runTogether(one: Pending, other: Pending): boolean {
  const inOneWave = inOnePhase(one.plan, other.plan) && one.plan.wave === other.plan.wave;
  return one !== other && inOneWave && !one.after.has(other.plan) && !other.after.has(one.plan);
}

function conflict(path: string, own: Pending, rivals: Pending[]): Finding {
  const all = [own, ...rivals];
  const names = rivals.map(({ plan }) => `\`${planName(plan)}\``).join(', ');
  const isShared = all.every(({ zoneOf }) => zoneOf(path)?.access === 'SHARED');
  return {
    subject: path,
    path,
    spec: own.plan.path,
    line: own.files.get(path),
    title: `Plans of one wave change \`${path}\``,
    message: `This plan and ${names} run at the same time in wave ${own.plan.wave ?? 0}, and each lists \`${path}\`.`,
    remedy:
      'Give the file to one plan, or move one to a later wave and add the other to its `depends_on`.',
    evidence: all.map(({ plan, files }) => quotedLine(plan, files.get(path) ?? 1)),
    fingerprint: rivals.map(({ plan }) => plan.path).join('\n'),
    atMost: isShared ? 'WARN' : undefined,
  };
}

export const planWaveConflict: Rule = {
  name: 'PLAN_WAVE_CONFLICT',
  category: 'DOC_TYPE',
  severity: 'BLOCKER',
  docs: {
    summary: 'Two plans that run at the same time change one source file.',
    description:
      'Plans of one phase and wave run in parallel unless one depends on the other. Folders, globs, prose and manifests do not count, nor does a plan that has already run. A file that all of the plans declare SHARED is a warning.',
    wrong:
      '# 03-01-PLAN.md\nwave: 1\nfiles_modified: [src/cart.ts]\n\n# 03-02-PLAN.md\nwave: 1\nfiles_modified: [src/cart.ts]',
    right: '# 03-02-PLAN.md\nwave: 2\ndepends_on: [03-01]\nfiles_modified: [src/cart.ts]',
  },
  async check(context) {
    const pending = pendingPlans(await context.ask(plansOf), context);
    return pending
      .filter(({ plan }) => plan.checked)
      .flatMap((own) => {
        const parallel = pending.filter((other) => runTogether(own, other));
        return [...own.files.keys()].flatMap((path) => {
          const rivals = parallel.filter(({ files }) => files.has(path));
          const isReportedLater = rivals.some(
            ({ plan }) => plan.checked && plan.path > own.plan.path,
          );
          return rivals.length === 0 || isReportedLater ? [] : conflict(path, own, rivals);
        });
      });
  },
};
