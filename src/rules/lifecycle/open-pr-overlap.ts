import { plannedPath } from '../../facts/open-plans.js';
import { nameRivals } from '../rivals.js';
import type { Rule } from '../rule.js';

export const openPrOverlap: Rule = {
  name: 'OPEN_PR_OVERLAP',
  category: 'GIT',
  severity: 'INFO',
  standing: 'unproven',
  docs: {
    summary: "Another open pull request's spec plans to change the same source file.",
    description:
      'Only the Action raises it. Mentions, ticked lines, prose and manifests do not count.',
    wrong: 'Two open specs each say "Rewrite `src/cart.ts`".',
    right: 'The authors agree on an order, and the second spec builds on the first.',
  },
  async check({ specs, request }) {
    if (!request.openPlans || request.drafts) return [];
    if (!specs.some(({ references }) => references.some(plannedPath))) return [];
    // Stacked pull requests share specs, which do not compete with themselves.
    const own = new Set(specs.map(({ document }) => document.path));
    const others = (await request.openPlans()).filter(({ spec }) => !own.has(spec));
    return specs.flatMap(({ document, references }) =>
      references.flatMap((reference) => {
        const path = plannedPath(reference);
        const rivals = others.filter(({ paths }) => path !== null && paths.includes(path));
        if (path === null || rivals.length === 0) return [];
        const [numbers, places, links] = nameRivals(rivals);
        return {
          spec: document.path,
          line: reference.line,
          subject: path,
          path,
          title: `\`${path}\` is also planned in ${numbers}`,
          message: `Another open spec plans to change it: ${places}`,
          remedy: 'Agree with its author which change comes first.',
          fingerprint: numbers,
          links,
        };
      }),
    );
  },
};
