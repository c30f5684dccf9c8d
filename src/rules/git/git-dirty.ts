import { counted } from '../../core/wording.js';
import type { Rule } from '../rule.js';
import { wantsGit } from './wants-git.js';

export const gitDirty: Rule = {
  name: 'GIT_DIRTY',
  category: 'GIT',
  severity: 'INFO',
  standing: 'measures',
  docs: {
    summary: 'The working tree has uncommitted changes.',
    description: 'The CLI checks and builds them, so its result can differ from that of a push.',
    wrong: 'The spec is edited but not committed.',
    right: 'git commit --all',
  },
  check(context) {
    const count = context.position.workingTree?.uncommitted.length ?? 0;
    if (count === 0 || !wantsGit(context)) return [];
    return [
      {
        subject: 'HEAD',
        title: `The working tree has ${counted(count, 'uncommitted file')}`,
        message: 'A pull request would be checked without these changes.',
        remedy: 'Commit what belongs to the spec.',
      },
    ];
  },
};
