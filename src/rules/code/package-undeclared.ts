import { nearSpelling } from '../../core/spelling.js';
import { eachSpec, type Rule } from '../../engine/rule.js';
import { faultsOf } from './faults.js';
import { remedyWith } from './wording.js';

export const packageUndeclared: Rule = {
  name: 'PACKAGE_UNDECLARED',
  category: 'CONTEXT',
  severity: 'WARN',
  docs: {
    summary: "The spec's code imports a package that the project does not depend on.",
    description:
      'No `package.json`, Python manifest, `go.mod` or `Cargo.toml` above the file declares the package, no code there imports it already, and no line of this spec or a sibling installs it.',
    wrong: "import pTimeout from 'p-timeout';",
    right: "Run `npm install p-timeout`, then: import pTimeout from 'p-timeout';",
  },
  check: eachSpec(async (spec, { ask }) =>
    (await ask(faultsOf)(spec)).flatMap(({ at, ...fault }) => {
      if (!('missing' in fault) || fault.missing.kind !== 'package') return [];
      const { name, manifest, declared } = fault.missing;
      const suggestion = nearSpelling(name, declared);
      return {
        at,
        subject: name,
        path: manifest,
        fingerprint: manifest,
        title: `\`${name}\` is not a dependency`,
        message: `The spec's code imports \`${name}\`. \`${manifest}\` does not declare it, and no step installs it.`,
        remedy: remedyWith(suggestion, 'add a step that installs it'),
        suggestion,
      };
    }),
  ),
};
