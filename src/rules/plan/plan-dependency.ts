import type { Context } from '../../facts/context.js';
import { inOnePhase, planName } from '../../spec/plan/plan.js';
import { allOf } from '../absent.js';
import { quotedLine } from '../evidence.js';
import { eachSpec, type Finding, type Rule } from '../rule.js';
import { cycleThrough, dependenciesAmong } from './graph.js';
import { type Dependency, type PlacedPlan, plansOf } from './plans.js';
import { sharedIds, taskCycles } from './task-order.js';
import { unawaitedFiles } from './unawaited.js';

function cycleFinding(first: PlacedPlan, cycle: PlacedPlan[]): Finding {
  const steps = cycle.map((plan, index) => {
    const next = cycle[index + 1] ?? first;
    return { plan, line: plan.dependencies.find(({ target }) => target === next.path)?.line ?? 1 };
  });
  const chain = [...cycle, first].map((plan) => `\`${planName(plan)}\``).join(' → ');
  return {
    subject: first.path,
    spec: first.path,
    line: steps[0]?.line,
    title: cycle.length === 1 ? 'The plan depends on itself' : 'Plans depend on each other',
    message: `\`depends_on\` has a cycle, so no plan in it can start: ${chain}.`,
    remedy: 'Remove one of these dependencies, or move what they share into an earlier plan.',
    evidence: steps.map(({ plan, line }) => quotedLine(plan, line)),
    fingerprint: cycle.map(({ path }) => path).join('\n'),
    lapses: true,
    atMost: cycle.some(({ carriedOut }) => carriedOut) ? 'WARN' : undefined,
  };
}

function doubtAbout(
  plan: PlacedPlan,
  { name, target }: Dependency,
  plans: PlacedPlan[],
): Pick<Finding, 'title' | 'message' | 'remedy'> | null {
  if (target === null) {
    return {
      title: `\`${name}\` is no known plan`,
      message: `\`depends_on\` names \`${name}\`, but the repository has no such plan.`,
      remedy: 'Correct the name, or add the plan.',
    };
  }
  const other = plans.find(({ path }) => path === target);
  if (!other || !inOnePhase(plan, other) || other.wave === null || plan.wave === null) return null;
  if (other.wave < plan.wave) return null;
  return {
    title: `\`${name}\` does not run before this plan`,
    message: `This plan is in wave ${plan.wave} and depends on \`${name}\`, which is in wave ${other.wave}.`,
    remedy: `Set \`wave: ${other.wave + 1}\` here, or remove the dependency.`,
  };
}

function doubts(plan: PlacedPlan, plans: PlacedPlan[], cycle: PlacedPlan[]): Finding[] {
  return plan.dependencies.flatMap((dependency) => {
    const isInCycle = cycle.some(({ path }) => path === dependency.target);
    const doubt = isInCycle ? null : doubtAbout(plan, dependency, plans);
    if (!doubt) return [];
    return {
      ...doubt,
      subject: plan.path,
      spec: plan.path,
      line: dependency.line,
      evidence: [quotedLine(plan, dependency.line)],
      fingerprint: doubt.title,
      lapses: true,
      atMost: 'WARN',
    };
  });
}

async function declaredFaults({ ask }: Context): Promise<Finding[]> {
  const plans = await ask(plansOf);
  const awaited = dependenciesAmong(plans);
  const reported = new Set<PlacedPlan>();
  return plans
    .filter((plan) => plan.checked)
    .flatMap((plan) => {
      const cycle = cycleThrough(plan, awaited);
      const isNew = cycle.length > 0 && !reported.has(plan);
      for (const member of cycle) reported.add(member);
      return [...(isNew ? [cycleFinding(plan, cycle)] : []), ...doubts(plan, plans, cycle)];
    });
}

export const planDependency: Rule = {
  name: 'PLAN_DEPENDENCY',
  category: 'DOC_TYPE',
  severity: 'BLOCKER',
  standing: 'certain',
  docs: {
    summary: 'Plans or tasks cannot run in the order that they give.',
    description:
      'A cycle in `depends_on` blocks. A name there that is no known plan, or a plan of the same or a later wave, is a warning. `03-01`, `3-1`, `01` and the file name all name the same plan. It also warns if a plan modifies, runs, imports or must first read a file that only a plan of its own or a later wave creates, if numbered tasks depend on each other in a circle, and if two tasks share an id such as `T002`. Any other shared number is a note. Once the plan is carried out, each is a note.',
    wrong: '# 03-01-PLAN.md\ndepends_on: [03-02]\n\n# 03-02-PLAN.md\ndepends_on: [03-01]',
    right: '# 03-01-PLAN.md\ndepends_on: []\n\n# 03-02-PLAN.md\ndepends_on: [03-01]',
  },
  check: allOf(declaredFaults, unawaitedFiles, eachSpec(taskCycles), eachSpec(sharedIds)),
};
