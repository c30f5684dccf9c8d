import { shortened } from '../../core/wording.js';
import { type PlanTask } from '../../spec/plan/plan.js';
import { quotedLine } from '../evidence.js';
import type { Finding, Rule } from '../rule.js';
import { eachPlan, type PlacedPlan } from './plans.js';
import { wavesOf } from './waves.js';
import { coverFinder } from './zones.js';

function findingsFor(
  plan: PlacedPlan,
  task: PlanTask,
  isOmitted: (path: string) => boolean,
): Finding[] {
  const about = { subject: shortened(task.name, 200), spec: plan.path, lapses: true };
  const tags = task.lacks.map((tag) => `\`<${tag}>\``).join(', ');
  const omitted = task.files.filter(({ path }) => isOmitted(path));
  const paths = omitted.map(({ path }) => `\`${path}\``).join(', ');
  const findings: Finding[] = [];
  if (tags) {
    findings.push({
      ...about,
      line: task.line,
      title: `A task lacks ${tags}`,
      message: `"${about.subject}" runs with nobody watching, and has no ${tags}.`,
      remedy: `Add ${tags} to the task.`,
      evidence: [quotedLine(plan, task.line)],
      fingerprint: tags,
    });
  }
  if (omitted[0]) {
    findings.push({
      ...about,
      line: omitted[0].line,
      title: 'A task changes a file that `files_modified` omits',
      message: `"${about.subject}" names ${paths}. Waves are planned from \`files_modified\`, which does not.`,
      remedy: `Add ${paths} to \`files_modified\`.`,
      evidence: [quotedLine(plan, omitted[0].line)],
      fingerprint: paths,
    });
  }
  return findings;
}

export const planTaskIncomplete: Rule = {
  name: 'PLAN_TASK_INCOMPLETE',
  category: 'DOC_TYPE',
  severity: 'INFO',
  standing: 'unproven',
  docs: {
    summary:
      'An `auto` task lacks a field, or `files_modified` omits a file that a parallel plan changes too.',
    description:
      'An `auto` task needs `<files>`, `<action>`, `<verify>` and `<done>`. `<files>` may be empty, `<automated>` stands for `<verify>`, and `<acceptance_criteria>` for `<done>`. Checkpoints, other types of task and plans that have run are left alone.',
    wrong:
      '<task type="auto">\n  <files>src/cart.ts</files>\n  <action>Add totals.</action>\n</task>',
    right:
      '<task type="auto">\n  <files>src/cart.ts</files>\n  <action>Add totals.</action>\n  <verify>npm test -- cart</verify>\n  <done>The cart shows its total.</done>\n</task>',
  },
  check: eachPlan(async (plan, { ask }) => {
    if (plan.executed) return [];
    const parallel = (await ask(wavesOf)).find((it) => it.plan === plan)?.parallel ?? [];
    const covering = plan.filesModified && coverFinder(plan.filesModified);
    // The list only serves to keep plans apart, so a gap is harmless where no other names the file.
    const isOmitted = (path: string): boolean =>
      covering?.(path).length === 0 && parallel.some(({ files }) => files.has(path));
    return plan.tasks
      .filter(({ type }) => type === 'auto')
      .flatMap((task) => findingsFor(plan, task, isOmitted));
  }),
};
