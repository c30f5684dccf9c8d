import { flatMapAsync } from '../../core/group.js';
import { lazy } from '../../core/once.js';
import { plannedPaths, toBeRun } from '../../facts/commands/to-be-run.js';
import { needsOf } from '../../spec/commands/needs.js';
import type { Command } from '../../spec/spec.js';
import { remedyWith } from '../code/wording.js';
import { eachSpec, type Finding, type Rule } from '../rule.js';
import { unmet, type Unmet } from './unmet.js';

function findingOf(command: Command, { noun, name, owner, suggestion }: Unmet): Finding {
  const what = noun === 'library' ? noun : `${noun} \`${name}\``;
  return {
    at: command,
    subject: name,
    path: name,
    title: owner === undefined ? `There is no ${what}` : `\`${owner}\` has no ${what}`,
    message: `The spec runs \`${command.words.join(' ')}\`, but the ${what} does not exist and no step creates it.`,
    remedy: remedyWith(suggestion, 'add a step that creates it'),
    suggestion,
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
  check: eachSpec(async (spec, context) => {
    const planned = lazy(() => plannedPaths(spec));
    const lacksFolder = async (name: string): Promise<boolean> =>
      (await unmet({ kind: 'folder', name }, planned(), context)) !== null;
    return flatMapAsync(toBeRun(spec.document.commands, spec, context), async (command) => {
      const { words, folders } = command;
      const before = words[0] === 'cd' ? folders.slice(0, -1) : folders;
      // The `cd` is the fault; what follows it may be right.
      if ((await Promise.all(before.map(lacksFolder))).includes(true)) return [];
      const lacks = await Promise.all(needsOf(words).map((it) => unmet(it, planned(), context)));
      const isOwn = ({ suggestion }: Unmet): boolean =>
        suggestion !== null || !spec.document.spansRepositories;
      return lacks.flatMap((lack) => (lack && isOwn(lack) ? findingOf(command, lack) : []));
    });
  }),
};
