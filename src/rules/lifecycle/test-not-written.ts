import { isTest } from '../../core/file-kinds.js';
import { isProgram } from '../../core/paths.js';
import type { OrderedFile } from '../../engine/progress.js';
import type { Finding, Rule } from '../../engine/rule.js';
import { type FeatureWork, workOf } from '../../engine/work.js';
import { quotedLine } from '../evidence.js';

/** The share of its other files that makes a feature otherwise done. */
const DONE_SHARE = 0.8;

function isCode({ path }: OrderedFile): boolean {
  return !isTest(path);
}

function unwrittenTests({ orders, undone }: FeatureWork): Finding[] {
  const code = orders.filter(isCode).length;
  const done = code - undone.filter(isCode).length;
  if (done === 0 || done < code * DONE_SHARE) return [];
  return undone
    .filter(({ path, shortfall }) => shortfall === 'missing' && isTest(path) && isProgram(path))
    .filter(({ reference }) => reference.intent === 'create' && !reference.task?.ticked)
    .map(({ path, document, reference: { line } }) => ({
      spec: document.path,
      line,
      path,
      subject: path,
      title: `The planned test \`${path}\` was not written`,
      message: `The rest of the feature is there: ${done} of its ${code} other files are done.`,
      remedy: 'Write the test, or take it out of the spec.',
      evidence: [quotedLine(document, line)],
    }));
}

export const testNotWritten: Rule = {
  name: 'TEST_NOT_WRITTEN',
  category: 'CONTEXT',
  severity: 'WARN',
  docs: {
    summary: 'The feature is done but for a test that its spec plans.',
    description:
      'Four in five of the other planned files are done, and the test file is not there under its own or a nearby name. A ticked task gets `TASK_NOT_DONE` instead.',
    wrong: 'Create `src/limit.ts` and `src/limit.test.ts`   (the branch adds only the first)',
    right: 'The branch adds both.',
  },
  check: async ({ ask }) => (await ask(workOf)).flatMap(unwrittenTests),
};
