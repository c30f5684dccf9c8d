import type { Rule } from '../../engine/rule.js';
import { shortHash } from '../../core/wording.js';
import { commitEvidence, whatHappened } from '../evidence.js';

export const specOutdated: Rule = {
  name: 'SPEC_OUTDATED',
  category: 'CONTEXT',
  severity: 'WARN',
  docs: {
    summary: 'A file of an open task changed on base after the spec was merged.',
    description:
      "It applies to a pull request that follows a spec: one that ticks its boxes, or has a line `Spec: PATH` in its description. Changes count from the spec's last commit on base, or from `planned_at` in its front matter. Commits that followed the same spec or cite its task ids do not count, and nor do new files or edits of prose and manifests, or a task that five later ticks have passed over.",
    wrong: '- [ ] Add a limit to `src/cart.ts`   (main has rewritten the file since)',
    right: 'The task is read against the new file, and the spec is updated.',
  },
  check: ({ lifecycle, position }) =>
    lifecycle.outdated.map(({ spec, reference, change, commits }) => ({
      spec,
      line: reference.line,
      subject: change.oldPath,
      path: change.oldPath,
      title: `\`${change.oldPath}\` was ${whatHappened(change)} after this task was planned`,
      message: `The task is still open, and ${position.base.name} has moved under it in ${commits
        .slice(0, 3)
        .map(({ hash }) => shortHash(hash))
        .join(', ')}.`,
      remedy: 'Read the change before you do the task, and update the spec if it no longer fits.',
      evidence: [commitEvidence(position.base.name, commits)],
      fingerprint: change.after?.id ?? '',
      suggestion: change.status === 'R' ? change.path : null,
    })),
};
