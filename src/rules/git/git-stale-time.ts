import { DAY_MS } from '../../core/time.js';
import { counted, shortHash } from '../../core/wording.js';
import { branchName } from '../../facts/git/position.js';
import type { Rule } from '../rule.js';
import { wantsGit } from './wants-git.js';

export const gitStaleTime: Rule = {
  name: 'GIT_STALE_TIME',
  category: 'GIT',
  severity: 'WARN',
  standing: 'measures',
  docs: {
    summary: 'The branch is behind base, and left it long ago.',
    description: 'The merge base is older than `staleness_threshold_days`.',
    wrong: 'The branch left main two weeks ago, and main has moved.',
    right: 'git merge main',
  },
  check(context) {
    const { base, behind, mergeBase, mergeBaseDate } = context.position;
    const days = context.settings.staleness_threshold_days;
    const isOld = context.now.getTime() - Date.parse(mergeBaseDate) > days * DAY_MS;
    if (behind === 0 || !isOld || !wantsGit(context)) return [];
    return [
      {
        subject: branchName(base.name),
        title: `The branch last took in ${base.name} over ${counted(days, 'day')} ago`,
        message: `The last commit that they share is ${shortHash(mergeBase)}, of ${mergeBaseDate.slice(0, 10)}.`,
        remedy: `Merge ${base.name} into the branch, and read the spec against it.`,
        fingerprint: mergeBase,
      },
    ];
  },
};
