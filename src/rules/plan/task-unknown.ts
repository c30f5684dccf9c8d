import { type TaskReference, taskReferencesOf } from '../../spec/task-references.js';
import { eachSpec, type Finding, type Rule } from '../rule.js';

/** A document whose tasks do not start at 1 goes on from another, and one task is no list. */
function isDangling({ number, defined }: TaskReference): boolean {
  const [first = 0] = defined;
  return defined.length > 1 && first <= 1 && number > first && !defined.includes(number);
}

function findingOf(reference: TaskReference): Finding {
  const { text, number, defined } = reference;
  const nearest = String(defined.findLast((it) => it < number));
  const suggestion = text.replace(/\d+/, (it) =>
    it.startsWith('0') ? nearest.padStart(it.length, '0') : nearest,
  );
  return {
    at: reference,
    subject: text,
    title: `There is no ${text}`,
    message: `The spec points to ${text}, but none of its ${defined.length} tasks has that number. The nearest is ${suggestion}.`,
    remedy: 'Correct the number, add the task, or say which plan it is in.',
    suggestion,
  };
}

export const taskUnknown: Rule = {
  name: 'TASK_UNKNOWN',
  category: 'DOC_TYPE',
  severity: 'WARN',
  standing: 'certain',
  docs: {
    summary: 'The spec points to a task that it does not have.',
    description:
      'In a document that numbers its tasks from 1, as `Task 3` or `T003`, every such number in ' +
      'the prose must be that of a task. A passage that names another plan, phase or document, or ' +
      'speaks of a task that was removed, raises nothing.',
    wrong: '### Task 1: Codes\nThe test comes in Task 6.\n### Task 2: Test',
    right: '### Task 1: Codes\nThe test comes in Task 2.\n### Task 2: Test',
  },
  check: eachSpec(({ document }) => taskReferencesOf(document).filter(isDangling).map(findingOf)),
};
