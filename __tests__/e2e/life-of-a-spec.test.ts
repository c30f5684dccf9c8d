import { afterAll, expect, test } from '@jest/globals';
import { startGitHub } from '../support/github/github.js';

const SPEC = 'docs/plans/limit.md';
const plan = (create, modify) => ({
  [SPEC]: `- [${create}] Create \`src/limit.ts\`\n- [${modify}] Modify \`src/cart.ts\`\n`,
});
const github = await startGitHub({
  '.github/pre-gauntlet.yml': 'severity: { SPEC_OUTDATED: WARN }',
  'src/cart.ts': 'export const cart = [];\n',
});
afterAll(() => github.stop());

function warningsOn(pull) {
  const { annotations } = pull.checkRuns.at(-1).output;
  return annotations
    .filter(({ annotation_level }) => annotation_level !== 'notice')
    .map(({ start_line, message }) => `${start_line}: ${message}`);
}

test('a spec merges, goes out of date, and is implemented', async () => {
  const proposal = github.open(plan(' ', ' '));
  await proposal.check();
  expect([proposal.status.state, warningsOn(proposal)]).toEqual(['success', []]);
  proposal.close({ merged: true });
  github.push(plan(' ', ' '), { message: 'Plan the limit' });
  github.push({ 'src/cart.ts': 'export const cart = new Map();\n' }, { message: 'Key the cart' });

  const work = github.open({ 'notes.txt': 'Starting.' }, { body: `Spec: ${SPEC}` });
  await work.check();
  expect(warningsOn(work)).toEqual([
    expect.stringMatching(`^2: .*${github.tipOf('main').slice(0, 7)}`),
  ]);
  expect(work.botComment.body).toContain('was changed after this task was planned');

  work.push(plan('x', ' '));
  await work.check();
  expect(work.botComment.body).toContain('The task is ticked, but `src/limit.ts` does not exist');
  expect(work.status.state).toBe('success');

  work.push({
    ...plan('x', 'x'),
    'src/limit.ts': 'export const LIMIT = 9;\n',
    'src/cart.ts': '// limited\n',
  });
  await work.check();
  expect([work.status.state, warningsOn(work)]).toEqual(['success', []]);
  expect(work.botComment.body).not.toContain('src/');
});
