import { nearSpelling } from '../../core/spelling.js';
import { eachSpec, type Rule } from '../rule.js';
import { faultsOf } from './faults.js';
import { remedyWith } from './wording.js';

/** `voice_api`, `memory_api` and `dev_api` are modules to come, and no packages. */
function isOneOfSeries(name: string, all: string[]): boolean {
  const suffix = /_[a-z]+$/.exec(name)?.[0];
  return suffix !== undefined && all.some((other) => other !== name && other.endsWith(suffix));
}

export const packageUndeclared: Rule = {
  name: 'PACKAGE_UNDECLARED',
  category: 'CONTEXT',
  severity: 'WARN',
  standing: 'earned',
  docs: {
    summary: "The spec's code imports a package that the project does not depend on.",
    description:
      'No `package.json`, Python manifest, `go.mod` or `Cargo.toml` above the file declares the package, no code there imports it already, and no line of this spec or a sibling installs it.',
    wrong: "import pTimeout from 'p-timeout';",
    right: "Run `npm install p-timeout`, then: import pTimeout from 'p-timeout';",
  },
  check: eachSpec(async (spec, { ask }) => {
    const faults = (await ask(faultsOf)(spec)).flatMap(({ at, ...fault }) =>
      'missing' in fault && fault.missing.kind === 'package' ? { at, ...fault.missing } : [],
    );
    return faults.flatMap(({ at, name, manifest, declared }) => {
      if (
        isOneOfSeries(
          name,
          faults.map((it) => it.name),
        )
      )
        return [];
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
    });
  }),
};
