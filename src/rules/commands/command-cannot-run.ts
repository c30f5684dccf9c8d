import { stagedPaths } from '../../facts/claims/staged.js';
import { neededManagers } from '../../facts/claims/manager.js';
import { runTestFiles } from '../../facts/claims/test-file.js';
import { homePaths } from './home-paths.js';
import { neededModules, neededParts, neededPaths, type NeedLack } from '../../facts/claims/need.js';
import type { Command } from '../../spec/spec.js';
import { allOf, eachAbsent, type Wording } from '../absent.js';
import { listed, remedyWith } from '../wording.js';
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

const otherManagers = eachAbsent(neededManagers, ({ at, name, manager }, { lack }) => ({
  subject: name,
  title: `The project uses \`${lack.rival}\`, not \`${name}\``,
  message: `The spec runs \`${at.words.join(' ')}\`, which needs \`${manager.files[0] ?? ''}\`. The repository has \`${lack.path}\` instead.`,
  remedy: `Use \`${lack.rival}\`, or add a step that moves the project to \`${name}\`.`,
  fingerprint: 'manager',
}));

const ignoredFiles = eachAbsent(stagedPaths, ({ name }) => ({
  subject: name,
  path: name,
  title: `Git ignores \`${name}\``,
  message: `The spec stages \`${name}\`, which a \`.gitignore\` excludes, so \`git add\` fails.`,
  remedy: 'Leave it out, change the `.gitignore`, or write `git add -f`.',
  fingerprint: 'ignored',
}));

const excludedTests = eachAbsent(runTestFiles, ({ name }, { lack: { config, globs } }) => ({
  subject: name,
  path: name,
  title: `Vitest does not look at \`${name}\``,
  message: `The spec has Vitest run \`${name}\`, but \`${config}\` includes only ${listed(globs)}.`,
  remedy: `Put the test where Vitest looks, or add a step that changes \`${config}\`.`,
  fingerprint: 'not included',
}));

export const commandCannotRun: Rule = {
  name: 'COMMAND_CANNOT_RUN',
  category: 'CONTEXT',
  severity: 'WARN',
  standing: 'earned',
  docs: {
    summary: 'A command of the spec needs a folder, file, module or target that is not there.',
    description:
      'Looks for the folder of a `cd`; the file given to a test runner, an interpreter, `git add` or ' +
      "a check's `grep`; the workspace of npm, pnpm, Yarn or Turborepo; and the package, module, " +
      'project or target of `go`, `cargo`, Maven, Gradle and `dotnet`. A path may start in any ' +
      'folder. What git ignores, what the spec or a sibling creates, and whatever follows a `cd` to ' +
      'an unknown place are not missing. It also reports `npm ci` and its like in a project of ' +
      "another manager, `git add` of an ignored file, and a test outside Vitest's `include`. A path " +
      "in one person's home folder is a note, and a warning where GSD's `use_worktrees` is on.",
    wrong: 'Verify with `npx vitest run src/auht.test.ts`.',
    right: 'Verify with `npx vitest run src/auth.test.ts`.',
  },
  check: allOf(
    eachAbsent(neededPaths, ({ at, name, need }, { near }) =>
      wording(at, { noun: need.kind, name }, near),
    ),
    eachAbsent(neededParts, ({ at }, { lack, near }) => wording(at, lack, near)),
    eachAbsent(neededModules, ({ at, name, need }, { near }) =>
      wording(at, { noun: need.kind, name }, near),
    ),
    otherManagers,
    ignoredFiles,
    excludedTests,
    homePaths,
  ),
};
