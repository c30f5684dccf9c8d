import { nearSpelling } from '../../core/spelling.js';
import { usesInCode } from '../../facts/claims/use.js';
import { eachAbsent } from '../absent.js';
import type { Rule } from '../rule.js';
import { remedyWith } from '../wording.js';

export const packageUndeclared: Rule = {
  name: 'PACKAGE_UNDECLARED',
  category: 'CONTEXT',
  severity: 'WARN',
  standing: 'earned',
  docs: {
    summary: "The spec's code imports a package that the project does not depend on.",
    description:
      'No `package.json`, Python manifest, `go.mod`, `Cargo.toml` or `pubspec.yaml` above the file declares the package, no code there imports it already, and no line of this spec or a sibling installs it. Those that one manifest lacks are one concern.',
    wrong: "import pTimeout from 'p-timeout';",
    right: "Run `npm install p-timeout`, then: import pTimeout from 'p-timeout';",
  },
  check: eachAbsent(usesInCode, (_, { lack }) => {
    if (lack.kind !== 'package') return null;
    const { name, manifest, declared } = lack;
    const suggestion = nearSpelling(name, declared);
    return {
      subject: name,
      path: manifest,
      fingerprint: manifest,
      title: `\`${name}\` is not a dependency`,
      message: `The spec's code imports \`${name}\`. \`${manifest}\` does not declare it, and no step installs it.`,
      remedy: remedyWith(suggestion, 'add a step that installs it'),
      suggestion,
      group: suggestion === null ? manifest : undefined,
    };
  }),
};
