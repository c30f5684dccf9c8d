import { freeNamesInCode } from '../../facts/claims/free-name.js';
import { eachAbsent } from '../absent.js';
import type { Rule } from '../rule.js';

export const nameNotImported: Rule = {
  name: 'NAME_NOT_IMPORTED',
  category: 'CONTEXT',
  severity: 'WARN',
  standing: 'certain',
  docs: {
    summary: "The spec's code uses a name that its own import line leaves out.",
    description:
      'The code for a file imports some names from a module of the repository, and uses another name of that module which neither the spec nor the file imports. Code that shows no import from that module raises nothing.',
    wrong: "import { login } from './auth'; logout();",
    right: "import { login, logout } from './auth'; logout();",
  },
  check: eachAbsent(freeNamesInCode, ({ name }, { lack }) =>
    lack.kind === 'import'
      ? {
          subject: name,
          title: `\`${name}\` is used but not imported`,
          message: `The spec's code imports other names from \`${lack.module}\`, but not \`${name}\`.`,
          remedy: `Add \`${name}\` to the import from \`${lack.module}\`.`,
          fingerprint: lack.module,
        }
      : null,
  ),
};
