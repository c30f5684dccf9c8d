import type { Change } from '../../engine/change.js';
import type { TickedFile } from './facts.js';
import type { Rule } from '../../engine/rule.js';

function shortfall({ reference, path, touched }: TickedFile, { files }: Change): string | null {
  const exists = files.merged.has(path);
  if (reference.intent === 'delete') return exists ? 'still exists' : null;
  // A file that is gone, but was there, may have been moved or merged by a later task.
  if (!exists) return touched && reference.intent === 'modify' ? null : 'does not exist';
  return touched || reference.intent === 'create' ? null : 'is untouched';
}

export const taskNotDone: Rule = {
  name: 'TASK_NOT_DONE',
  category: 'CONTEXT',
  severity: 'WARN',
  docs: {
    summary: 'The pull request ticks a task whose file shows no work.',
    description:
      'The file is absent (for a deletion, present), or neither the branch nor base has touched it since the spec was merged. Where the wording leaves doubt, work in any file of the task will do.',
    wrong: '- [x] Create `src/limit.ts`   (there is no such file)',
    right: '- [ ] Create `src/limit.ts`',
  },
  check: (change) =>
    change.lifecycle.ticked.flatMap((file) => {
      const state = shortfall(file, change);
      if (state === null) return [];
      const { spec, path, reference } = file;
      return {
        spec,
        path,
        line: reference.line,
        subject: path,
        title: `The task is ticked, but \`${path}\` ${state}`,
        message: `The task says to ${reference.intent} it. Neither this branch nor ${change.position.base.name} has done so.`,
        remedy: 'Push the work, untick the task, or name the file that really changed.',
        fingerprint: state,
      };
    }),
};
