import { shortHash } from '../../core/wording.js';
import type { Rule } from '../rule.js';
import { wantsGit } from './wants-git.js';

export const gitDetached: Rule = {
  name: 'GIT_DETACHED',
  category: 'GIT',
  severity: 'WARN',
  standing: 'measures',
  docs: {
    summary: 'The working tree is on no branch.',
    description: 'Only the CLI raises it, and only on a working tree.',
    wrong: 'git checkout 1a2b3c4',
    right: 'git switch --create my-spec',
  },
  check(context) {
    const { workingTree, head } = context.position;
    if (!workingTree?.detached || !wantsGit(context)) return [];
    return [
      {
        subject: 'HEAD',
        title: 'HEAD is detached',
        message: `The working tree is at ${shortHash(head.commit)}, on no branch.`,
        remedy: 'Switch to the branch that you mean to check.',
      },
    ];
  },
};
