import { neededParts, neededPaths, type NeedLack } from '../../facts/claims/need.js';
import type { Command } from '../../spec/spec.js';
import { allOf, eachAbsent, type Wording } from '../absent.js';
import { remedyWith } from '../wording.js';
import type { Rule } from '../rule.js';

function wording(
  { words }: Command,
  { noun, name, owner }: Omit<NeedLack, 'sources'>,
  near: string | null,
): Wording {
  const what = noun === 'library' ? noun : `${noun} \`${name}\``;
  return {
    subject: name,
    path: name,
    title: owner === undefined ? `There is no ${what}` : `\`${owner}\` has no ${what}`,
    message: `The spec runs \`${words.join(' ')}\`, but the ${what} does not exist and no step creates it.`,
    remedy: remedyWith(near, 'add a step that creates it'),
    fingerprint: `${noun} ${owner ?? ''}`,
  };
}

export const commandCannotRun: Rule = {
  name: 'COMMAND_CANNOT_RUN',
  category: 'CONTEXT',
  severity: 'WARN',
  standing: 'earned',
  docs: {
    summary: 'A command of the spec needs a folder, file, workspace or target that is not there.',
    description:
      'Looks for the folder of a `cd`, the file given to a test runner or an interpreter, the ' +
      'workspace of npm, pnpm, Yarn or Turborepo, the package of a `go` command, and the package ' +
      'and target of a `cargo` command. A path may start in any folder. What git ignores, what ' +
      'the spec or a sibling creates, and whatever follows a `cd` to an unknown place raise nothing.',
    wrong: 'Verify with `npx vitest run src/auht.test.ts`.',
    right: 'Verify with `npx vitest run src/auth.test.ts`.',
  },
  check: allOf(
    eachAbsent(neededPaths, ({ at, name, need }, { near }) =>
      wording(at, { noun: need.kind, name }, near),
    ),
    eachAbsent(neededParts, ({ at }, { lack, near }) => wording(at, lack, near)),
  ),
};
