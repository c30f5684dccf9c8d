import { posix } from 'node:path';
import { fileNameOf } from '../../core/paths.js';
import { ignoreTest } from '../../repo/ignored.js';
import { isLiteral } from '../../spec/commands/arguments.js';
import { stagedBy } from '../../spec/commands/git.js';
import { openCommands } from '../commands/to-be-run.js';
import type { Context } from '../context.js';
import type { Claim, ClaimKind } from './claim.js';
import { claimsOf } from './resolve.js';

function isIgnored({ merged }: Context): (path: string) => Promise<boolean> {
  return ignoreTest(merged);
}

/** A path that `git add` takes without force. */
const STAGEABLE: ClaimKind<Claim & { path: string }, null> = {
  noun: 'path for git',
  async lookUp({ path }, { context: { merged, ask } }) {
    const bare = path.replace(/\/$/, '');
    // The command may run in a folder in which the path is a tracked one.
    const isTracked = merged.index.endingIn(bare).length > 0 || merged.index.hasFolder(bare);
    return !isTracked && (await ask(isIgnored)(path))
      ? { is: 'absent', lack: null }
      : { is: 'found' };
  },
  plannedBy: (_claim, _lack, { effects }) =>
    effects.rows('file').find(({ name }) => fileNameOf(name) === '.gitignore')?.by,
};

export const stagedPaths = claimsOf(STAGEABLE, async (spec, { ask }) =>
  (await ask(openCommands)(spec)).flatMap((at) => {
    const { paths, isForced } = stagedBy(at.words);
    const names = isForced ? [] : paths.filter(isLiteral);
    return names.map((name) => ({ at, name, path: posix.join(...at.folders, name) }));
  }),
);
