import { counted } from '../../core/wording.js';
import { branchName } from '../../facts/git/position.js';
import { commitEvidence } from '../evidence.js';
import type { Rule } from '../rule.js';
import { wantsGit } from './wants-git.js';

export const gitStale: Rule = {
  name: 'GIT_STALE',
  category: 'GIT',
  severity: 'WARN',
  standing: 'measures',
  docs: {
    summary: 'The branch is behind base.',
    description: 'It is never an annotation, and never by itself a reason for the bot to comment.',
    wrong: 'The branch lacks the last 3 commits of main.',
    right: 'git merge main',
  },
  check(context) {
    const { base, behind, recentCommits } = context.position;
    if (behind === 0 || !(context.stage === 'quick' || wantsGit(context))) return [];
    return [
      {
        subject: branchName(base.name),
        title: `The branch is ${counted(behind, 'commit')} behind ${base.name}`,
        message: `${base.name} has moved on since the branch last took it in.`,
        remedy: `Merge ${base.name} into the branch, or rebase onto it.`,
        evidence: [commitEvidence(base.name, recentCommits.slice(0, behind), behind)],
        routine: true,
      },
    ];
  },
};
