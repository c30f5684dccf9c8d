import { respelling } from '../../core/correction.js';
import { writtenTypes } from '../../facts/claims/type.js';
import { eachAbsent } from '../absent.js';
import type { Rule } from '../rule.js';
import { remedyWith } from '../wording.js';

export const nameMisspelt: Rule = {
  name: 'NAME_MISSPELT',
  category: 'CONTEXT',
  severity: 'WARN',
  standing: 'certain',
  docs: {
    summary: 'The spec names a type that is nowhere, and one letter from a real one.',
    description:
      'A code span holds a type of three or more words, or a type with its Java or Kotlin package. No source file has it and no step adds it, while the repository has one that differs in a single inner letter. This works in any language.',
    wrong: 'Return an `OrderLinesItem`',
    right: 'Return an `OrderLineItem`',
  },
  check: eachAbsent(writtenTypes, ({ name }, { near }) => ({
    subject: name,
    title: `\`${name}\` does not exist`,
    message: `No source file has \`${name}\`. It is one letter from \`${near ?? ''}\`.`,
    remedy: remedyWith(near, 'add a step that creates it'),
    correction: respelling(name, near),
  })),
};
