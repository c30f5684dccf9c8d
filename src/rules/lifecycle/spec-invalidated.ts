import type { Rule } from '../../engine/rule.js';
import { whatHappened } from '../evidence.js';

export const specInvalidated: Rule = {
  name: 'SPEC_INVALIDATED',
  category: 'CONTEXT',
  severity: 'WARN',
  docs: {
    summary: 'The pull request renames or deletes a file that an unfinished spec plans to modify.',
    description:
      "It applies to every pull request. A spec is finished when it is archived, its status says so, or all its boxes are ticked. One with no boxes is finished when its siblings' boxes are all ticked, or 30 days after its last edit. A plan with a summary beside it, and a spec with no ticks whose files have since been worked on, count as carried out.",
    wrong:
      'git mv src/cart.ts src/basket.ts   (a merged spec still says "- [ ] Update src/cart.ts")',
    right: 'The same pull request writes `src/basket.ts` in the spec.',
  },
  check: ({ lifecycle }) =>
    lifecycle.invalidations.map(({ spec, reference, change }) => {
      const newName = change.status === 'R' ? change.path : null;
      return {
        spec,
        line: reference.line,
        subject: change.oldPath,
        path: change.oldPath,
        title: `\`${change.oldPath}\` is ${whatHappened(change)}, but a spec still plans to modify it`,
        message: `\`${spec}\` is not finished, and would send its reader to a file that is gone.`,
        remedy: newName
          ? `Write \`${newName}\` in the spec, or mark the spec as finished.`
          : 'Update the spec, or mark it as finished.',
        fingerprint: newName ?? '',
        suggestion: newName,
      };
    }),
};
