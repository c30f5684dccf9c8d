import { respelling } from '../../core/correction.js';
import { shortened } from '../../core/wording.js';
import { neededScripts } from '../../facts/claims/script.js';
import { eachAbsent } from '../absent.js';
import type { Rule } from '../rule.js';

const MAX_LIST_LENGTH = 400;

export const scriptMissing: Rule = {
  name: 'SCRIPT_MISSING',
  category: 'CONTEXT',
  severity: 'WARN',
  standing: 'earned',
  docs: {
    summary: 'The spec runs a package script or make target that does not exist.',
    description:
      'Reads the `npm`, `pnpm`, `yarn`, `bun`, `composer` and `make` commands of the spec, follows `cd` and ' +
      'workspace flags, and looks for the name in `package.json`, `composer.json` or the makefile. Ticked tasks, ' +
      'and names that the spec or a sibling introduces, raise nothing.',
    wrong: 'Verify with `npm run test:unti`.',
    right: 'Verify with `npm run test:unit`.',
  },
  check: eachAbsent(neededScripts, ({ at, kind, name }, { near, lack: { path, defined } }) => {
    const list = shortened(defined.join(', '), MAX_LIST_LENGTH) || 'none';
    const correction = near ? `Write \`${near}\` if you mean that` : 'Correct the name';
    return {
      subject: name,
      title: `There is no ${kind} \`${name}\``,
      message: `The spec runs \`${at.words.join(' ')}\`, but \`${path}\` has no such ${kind}.`,
      remedy: `${correction}, or say in the spec that it adds the ${kind} \`${name}\`.`,
      correction: respelling(name, near),
      fingerprint: path,
      evidence: [{ type: 'FILE_CONTENT', source: path, excerpt: `Its ${kind}s: ${list}` }],
    };
  }),
};
