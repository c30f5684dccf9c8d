import { respelling } from '../../core/correction.js';
import { existingNames } from '../../facts/claims/symbol.js';
import { eachAbsent } from '../absent.js';
import type { Rule } from '../rule.js';
import { remedyWith } from '../wording.js';

export const nameMissing: Rule = {
  name: 'NAME_MISSING',
  category: 'CONTEXT',
  severity: 'WARN',
  standing: 'certain',
  docs: {
    summary: 'The spec calls a function or type existing, and it is nowhere.',
    description:
      'A sentence says "the existing X", "reuse X" or "X already exists". No file of code, queries or settings has that word, on base or on the branch, and no step adds it. This works in any language.',
    wrong: 'Build the user with the existing `fakeShopper()` helper',
    right: 'Build the user with the existing `fakeUser()` helper',
  },
  check: eachAbsent(existingNames, ({ name, text }, { near }) => ({
    subject: name,
    title: `\`${name}\` does not exist`,
    message: `The spec calls \`${text}\` existing, but no source file has that name.`,
    remedy: remedyWith(near, 'add a step that creates it'),
    correction: respelling(name, near),
  })),
};
