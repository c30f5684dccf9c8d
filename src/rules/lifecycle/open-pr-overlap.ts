import { plannedPath } from '../../facts/open-plans.js';
import type { Rule } from '../rule.js';

const MAX_LINKS = 5;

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
    const others = (await request.openPlans())
      .filter(({ spec }) => !own.has(spec))
      .sort((one, other) => one.pullRequest.number - other.pullRequest.number)
      .map((plan) => ({ ...plan, paths: new Set(plan.paths) }));
    return specs.flatMap(({ document, references }) =>
      references.flatMap((reference) => {
        const path = plannedPath(reference);
        const rivals = others
          .filter(({ paths }) => path !== null && paths.has(path))
          .slice(0, MAX_LINKS);
        if (path === null || rivals.length === 0) return [];
        const numbers = [
          ...new Set(rivals.map(({ pullRequest }) => `#${pullRequest.number}`)),
        ].join(', ');
        const links = rivals.map(({ pullRequest, spec }) => `\`${spec}\` in ${pullRequest.url}`);
        return {
          spec: document.path,
          line: reference.line,
          subject: path,
          path,
          title: `\`${path}\` is also planned in ${numbers}`,
          message: `Another open spec plans to change it: ${links.join(', ')}`,
          remedy: 'Agree with its author which change comes first.',
          fingerprint: numbers,
          links: rivals.map(({ pullRequest: { number, url } }) => ({ label: `#${number}`, url })),
        };
      }),
    );
  },
};
