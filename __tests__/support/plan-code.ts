import { expect, test } from '@jest/globals';
import { checkFiles, type Scenario } from './check.js';
import type { Files } from './repo.js';

export const PLAN = 'docs/plans/2026-03-02-codes.md';

export const fence = (language: string, code: string) => `\n\`\`\`${language}\n${code}\n\`\`\`\n\n`;

const order = (verb: string) => (path: string, code: string) =>
  `${verb} \`${path}\`:\n${fence(path.replace(/.*\./, ''), code)}`;
export const create = order('Create');
export const modify = order('Modify');

export function checkPlan(base: Files, plan: string, more: Partial<Scenario> = {}) {
  return checkFiles({ base, ...more, branch: { [PLAN]: plan, ...more.branch } });
}

/** What it shows, the plan, each warning as "RULE subject" with any " → suggestion", and more files. */
export type PlanCase = [name: string, plan: string, raised: string[], more?: Files];

export function planCases(base: Files, table: PlanCase[]) {
  test.each(table.map(([name, plan, raised, more]) => ({ name, plan, raised, more })))(
    '$name',
    async ({ plan, raised, more }) => {
      const { concerns } = await checkPlan({ ...base, ...more }, plan);
      const shown = concerns
        .filter(({ severity, category }) => severity !== 'INFO' && category !== 'GIT')
        .map((it) => `${it.rule} ${it.subject}${it.suggestion ? ` → ${it.suggestion}` : ''}`);
      expect(shown).toEqual(raised);
    },
  );
}
