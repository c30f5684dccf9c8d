import type { Finding, Rule } from '../../engine/rule.js';
import type { MissingScript } from './facts.js';
import { shortened } from '../../core/wording.js';

const MAX_LIST_LENGTH = 400;

function findingOf(missing: MissingScript): Finding {
  const { spec, line, kind, name, command, path, defined, suggestion } = missing;
  const list = shortened(defined.join(', '), MAX_LIST_LENGTH) || 'none';
  const correction = suggestion ? `Write \`${suggestion}\` if you mean that` : 'Correct the name';
  return {
    spec,
    line,
    subject: name,
    title: `There is no ${kind} \`${name}\``,
    message: `The spec runs \`${command}\`, but \`${path}\` has no such ${kind}.`,
    remedy: `${correction}, or say in the spec that it adds the ${kind} \`${name}\`.`,
    suggestion,
    fingerprint: path,
    evidence: [{ type: 'FILE_CONTENT', source: path, excerpt: `Its ${kind}s: ${list}` }],
  };
}

export const scriptMissing: Rule = {
  name: 'SCRIPT_MISSING',
  category: 'CONTEXT',
  severity: 'WARN',
  grounding: true,
  docs: {
    summary: 'The spec runs a package script or make target that does not exist.',
    description:
      'Reads the `npm`, `pnpm`, `yarn`, `bun` and `make` commands of the spec, follows `cd` and ' +
      'workspace flags, and looks for the name in `package.json` or the makefile. Ticked tasks, ' +
      'and names that the spec or a sibling introduces, raise nothing.',
    wrong: 'Verify with `npm run test:unti`.',
    right: 'Verify with `npm run test:unit`.',
  },
  check: ({ scripts }) => scripts.missing.map(findingOf),
};
