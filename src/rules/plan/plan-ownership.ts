import { lineageOf } from '../../core/paths.js';
import type { FileChange } from '../../core/ports/repository.js';
import { counted, shortened, shortenedAtWord } from '../../core/wording.js';
import type { Context } from '../../facts/context.js';
import type { CheckedSpec } from '../../facts/specs/checked.js';
import { willTouch } from '../../repo/reference.js';
import {
  changedPaths,
  isPlanningRecord,
  type ListedPath,
  type Plan,
  type Zone,
} from '../../spec/plan/plan.js';
import { readPlan } from '../../spec/plan/read.js';
import { quotedLine } from '../evidence.js';
import type { Finding, Rule } from '../rule.js';
import { type PlacedPlan, plansOf } from './plans.js';
import { findRemovals } from './removals.js';
import { isForbidden, zoneFinder } from './zones.js';

const VERBS = { A: 'adds', M: 'changes', D: 'deletes', R: 'moves' };

/** The files of a plan whose tasks are checkboxes. */
function checklistPaths({ path }: PlacedPlan, specs: CheckedSpec[]): ListedPath[] {
  const references = specs.find(({ document }) => document.path === path)?.references ?? [];
  return references
    .filter((it) => it.task !== null && willTouch(it))
    .flatMap(({ targetPath: path, line }) => (path === null ? [] : { path, line }));
}

function plannedTrespasses(plan: PlacedPlan, specs: CheckedSpec[]): Finding[] {
  const zoneOf = zoneFinder(plan.ownership);
  // A task that lists a whole folder may mean only the part of it that is allowed.
  const allowed = plan.ownership.flat().filter((zone) => !isForbidden(zone));
  const holdsAllowed = new Set(
    allowed.flatMap(({ path }) => lineageOf(path.replace(/(\/\*\*)?\/?$/, ''))),
  );
  // Later entries win, so a task's line is preferred to that of `files_modified`.
  const planned = [...changedPaths(plan), ...checklistPaths(plan, specs)];
  const lines = new Map(planned.map(({ path, line }) => [path, line]));
  return [...lines].flatMap(([path, line]) => {
    const zone = zoneOf(path);
    if (!zone || !isForbidden(zone)) return [];
    return {
      subject: path,
      path,
      spec: plan.path,
      line,
      title: `The plan changes \`${path}\`, which is ${zone.access}`,
      message: `The plan lists \`${path}\` as a file to change, and declares \`${zone.path}\` ${zone.access}.`,
      remedy: 'Take the file out of the task, or declare it under OWN or SHARED.',
      evidence: [quotedLine(plan, zone.line), quotedLine(plan, line)],
      fingerprint: `planned ${zone.access}`,
      atMost: holdsAllowed.has(path.replace(/\/$/, '')) ? 'WARN' : undefined,
    };
  });
}

function trespass(plan: Plan, zone: Zone, path: string, { status }: FileChange): Finding {
  return {
    subject: path,
    path,
    spec: plan.path,
    line: zone.line,
    title: `The branch ${VERBS[status]} \`${path}\`, which is ${zone.access}`,
    message: `The branch follows this plan, which declares \`${zone.path}\` ${zone.access}.`,
    remedy:
      "Undo the change to this file, or change the plan's ownership in a pull request of its own.",
    evidence: [
      quotedLine(plan, zone.line),
      { type: 'GIT_LOG', source: 'changes of the branch', excerpt: `${status}\t${path}` },
    ],
    fingerprint: `changed ${zone.access}`,
  };
}

function removal(plan: Plan, zone: Zone, path: string, lines: string[]): Finding {
  const removed = lines.map((line) => `-${line}`).join('\n');
  const excerpt = shortenedAtWord(removed, 1000);
  return {
    subject: path,
    path,
    spec: plan.path,
    line: zone.line,
    title: `The branch removes lines from append-only \`${path}\``,
    message: `The plan shares \`${zone.path}\` as append-only, and the branch removes or rewrites ${counted(lines.length, 'line')} of \`${path}\`.`,
    remedy: 'Restore the lines, or agree the change with the plans that share the file.',
    evidence: [quotedLine(plan, zone.line), { type: 'FILE_CONTENT', source: path, excerpt }],
    fingerprint: shortened(removed, 1000),
    atMost: 'WARN',
  };
}

/** A branch may follow several plans: what one of them owns or lists, the branch may change. */
async function branchTrespasses(context: Context, plans: Plan[]): Promise<Finding[]> {
  const { position, specs } = context;
  const followed = plans.filter((plan) => plan.ownership.length > 0);
  if (followed.length === 0) return [];
  const removals = await findRemovals(context, plans);
  const zoneOf = zoneFinder(followed.flatMap((plan) => plan.ownership));
  const planned = plans.flatMap(changedPaths);
  const listed = new Set(planned.map(({ path }) => path));
  const declaredBy = new Map(
    followed.flatMap((plan) => plan.ownership.flat().map((zone) => [zone, plan])),
  );
  const specPaths = new Set(specs.map(({ document }) => document.path));
  return position.branchChanges.flatMap((change) =>
    [...new Set([change.oldPath, change.path])].flatMap((path) => {
      const zone = isPlanningRecord(path) || specPaths.has(path) ? undefined : zoneOf(path);
      const plan = zone && declaredBy.get(zone);
      if (!zone || !plan) return [];
      const removed = removals.get(path);
      if (removed) return removal(plan, zone, path, removed);
      return isForbidden(zone) && !listed.has(path) ? trespass(plan, zone, path, change) : [];
    }),
  );
}

/** The followed plans as base has them, where the branch rewrites them. */
function plansOnBase({ specs }: Context): Plan[] {
  if (!specs.some(({ follows, edit }) => follows && edit === 'written')) return [];
  return specs.flatMap(({ follows, before, document }) => {
    const plan = follows && before && readPlan(before);
    return plan ? { ...plan, path: document.path } : [];
  });
}

export const planOwnership: Rule = {
  name: 'PLAN_OWNERSHIP',
  category: 'DOC_TYPE',
  severity: 'BLOCKER',
  standing: 'certain',
  docs: {
    summary: 'A plan, or the branch that follows it, changes a file that the plan rules out.',
    description:
      'Files under READ-ONLY and DO NOT TOUCH may be changed neither by a task nor by a pull request that follows the plan, which is held to the ownership on base even if it edits the plan. The narrowest declaration governs. Removing lines from a file that is SHARED (append-only) is a warning. A plan need not declare ownership.',
    wrong: '- DO NOT TOUCH: src/billing/\n\n<files>src/billing/invoice.ts</files>',
    right: '- OWN: src/cart/\n- DO NOT TOUCH: src/billing/\n\n<files>src/cart/total.ts</files>',
  },
  async check(context) {
    const plans = await context.ask(plansOf);
    return [
      ...plans
        .filter((plan) => plan.checked)
        .flatMap((plan) => plannedTrespasses(plan, context.specs)),
      ...(await branchTrespasses(
        context,
        plans.filter((plan) => plan.followed),
      )),
      ...(await branchTrespasses(context, plansOnBase(context))),
    ];
  },
};
