import { isSourceCode, isTest } from '../../core/file-kinds.js';
import { fileNameOf } from '../../core/paths.js';
import type { FileChange } from '../../core/ports/repository.js';
import { counted } from '../../core/wording.js';
import { workTasks } from '../../facts/work/progress.js';
import { type FeatureWork, workOf } from '../../facts/work/work.js';
import { willCreate } from '../../repo/reference.js';
import { offersChoice } from '../../spec/search.js';
import { quotedLine } from '../evidence.js';
import type { Finding, Rule } from '../rule.js';

/** The share of its other files that makes a feature otherwise done. */
const DONE_SHARE = 0.8;
const MAX_QUOTED = 5;

/** Not a fixture or a helper, which only stands among tests. */
function isTestFile(path: string): boolean {
  const name = fileNameOf(path);
  // `_test.go` is how such names end.
  return isSourceCode(path) && isTest(name) && !/^[._]/.test(name);
}

/** One finding for a feature, at its first unwritten test. */
function unwrittenTests(
  { orders, undone, documents }: FeatureWork,
  changes: FileChange[],
): Finding[] {
  const code = orders.filter(({ path }) => !isTest(path)).length;
  const done = code - undone.filter(({ path }) => !isTest(path)).length;
  if (done === 0 || done < code * DONE_SHARE) return [];
  const tests = undone
    .filter(({ path, shortfall }) => shortfall === 'missing' && isTestFile(path))
    .filter(({ reference }) => willCreate(reference) && !reference.task?.ticked);
  const [first] = tests;
  if (!first) return [];
  const more = tests.length > 1 ? `, nor ${counted(tests.length - 1, 'other')}` : '';
  // A test that no line plans may be this one, and an open box among ticked ones is for later.
  const planned = new Set(orders.map(({ path }) => path));
  const mayBeElsewhere = changes.some(({ path }) => isTestFile(path) && !planned.has(path));
  const isForLater =
    first.reference.task !== null && workTasks(documents).some(({ ticked }) => ticked);
  return [
    {
      isUnproven:
        mayBeElsewhere || isForLater || offersChoice(first.document, first.reference.line),
      spec: first.document.path,
      line: first.reference.line,
      path: first.path,
      subject: first.path,
      title: `The planned test \`${first.path}\` was not written${more}`,
      message: `The rest of the feature is there: ${done} of ${counted(code, 'other file')} done.`,
      remedy: 'Write what is missing, or take it out of the spec.',
      evidence: tests.slice(0, MAX_QUOTED).map((it) => quotedLine(it.document, it.reference.line)),
    },
  ];
}

export const testNotWritten: Rule = {
  name: 'TEST_NOT_WRITTEN',
  category: 'CONTEXT',
  severity: 'WARN',
  standing: 'earned',
  docs: {
    summary: 'The feature is done but for a test that its spec plans.',
    description:
      'Four in five of the other planned files are done, and the test file is not there under its own or a nearby name. A feature gets one finding, which is a note if the branch writes a test that no line plans, or if the task offers a choice or is still open among ticked ones. A ticked task gets `TASK_NOT_DONE` instead.',
    wrong: 'Create `src/limit.ts` and `src/limit.test.ts`   (the branch adds only the first)',
    right: 'The branch adds both.',
  },
  async check({ ask, position }) {
    return (await ask(workOf)).flatMap((work) => unwrittenTests(work, position.branchChanges));
  },
};
