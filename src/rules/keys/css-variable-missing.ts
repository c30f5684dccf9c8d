import { cssVariables } from '../../facts/claims/css-variable.js';
import { eachAbsent } from '../absent.js';
import { remedyWith } from '../wording.js';
import type { Rule } from '../rule.js';

export const cssVariableMissing: Rule = {
  name: 'CSS_VARIABLE_MISSING',
  category: 'CONTEXT',
  severity: 'WARN',
  standing: 'certain',
  docs: {
    summary: 'The spec uses a CSS variable that nothing defines.',
    description:
      'Looks for `var(--name)`, and for `--name` in a sentence about tokens or colours that is like a real one or stands near one, in the ' +
      "stylesheets and source files. A variable with a fallback, one of Tailwind's, one with a " +
      'prefix that the repository never defines, and one that the spec or a sibling defines raise nothing.',
    wrong: 'gap: var(--space-s);',
    right: 'gap: var(--space-sm);',
  },
  check: eachAbsent(cssVariables, ({ name }, { near }) => ({
    subject: name,
    title: `There is no CSS variable \`${name}\``,
    message: `The spec uses \`${name}\`, which no stylesheet or source file defines.`,
    remedy: remedyWith(near, 'define it in the spec'),
  })),
};
