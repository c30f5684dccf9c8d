import type { Format } from './format.js';

const PUT_AWAY = '{archive,archived,complete,completed,done}';

function plansIn(folder: string, notPlans: string): Format {
  const archive = `${folder}/**/${PUT_AWAY}/**`;
  return {
    specs: [`${folder}/**/*.md`, `!${archive}`, `!${folder}/**/{readme.md,index.md,${notPlans}}`],
    onlyWarns: true,
    nests: true,
    archive: [archive],
  };
}

/** Where coding agents are commonly told to keep their plans, each in one file. */
export const AGENT_PLANS: readonly Format[] = [
  plansIn('.agent/execplans', 'plans.md,templates/**'),
  plansIn(
    'PRPs',
    'example*,initial.md,*summary.md,{templates,examples,ai_docs,reports,reviews}/**',
  ),
  { specs: ['tasks/todo.md'], onlyWarns: true, nests: true },
  { specs: ['.github/prompts/plan-*.md'], onlyWarns: true },
];
