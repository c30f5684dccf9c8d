import { expect, test } from '@jest/globals';
import { runCli } from '../support/cli.js';
import { startGitHub } from '../support/github/github.js';
import { startMcp } from '../support/mcp.js';
import { findings, type Script, startModel } from '../support/model-server.js';
import { createRepo } from '../support/repo.js';
import { scenario } from '../support/scenario.js';
import { cart, GOOD_SPEC, IGNORE, SETTINGS, SPEC, specOf } from '../support/shop.js';

const TAX = {
  ...{ cost: 'silent', title: 'Tax comes first', message: 'The rate applies before.' },
  ...{ spec_quote: 'apply a discount', path: 'src/cart.ts', code_quote: 'TAX_RATE' },
};
const INVENTED = { ...TAX, title: 'Invented', code_quote: 'DISCOUNT_RATE' };
const searching =
  (answer: () => string): Script['Reviewer'] =>
  ({ results }) =>
    results.length > 0 ? answer() : { calls: [['search', { pattern: 'TAX_RATE' }]] };

const shop = () => createRepo(cart(1)).write(GOOD_SPEC);
const repo = shop();

test('--prompt prints the task, and --findings verifies its answer', async () => {
  const task = await runCli(repo.dir, ['review', '--prompt']);
  expect(task.code).toBe(0);
  expect(task.stdout).toMatch(/^You are the Reviewer[^]*"absent"[^]*TAX_RATE[^]*apply a discount/);

  const answer = Buffer.from(`\uFEFFSure:\r\n${findings(INVENTED, TAX)}`, 'utf16le');
  const run = await runCli(repo.dir, ['--strict', 'review', '--findings', '-'], {}, answer);
  expect(run.stdout).toMatch(/WARN Tax comes first[^]*Review: 1 finding with evidence\. Dropped 1/);
  expect(run.stderr).toContain('Finding 1 is dropped: its `code_quote` is not in the file');
  expect([run.code, run.report.model_usage.dropped_findings]).toEqual([2, 1]);
});

test('--findings drops each malformed finding, and keeps the sound one', async () => {
  const answer = findings({ ...TAX, cost: 'high' }, TAX, { ...TAX, path: 7 }, 'Tax');
  const run = await runCli(repo.dir, ['review', '--findings', '-'], {}, answer);
  expect(run.stdout).toMatch(/WARN Tax comes first[^]*Review: 1 finding with evidence\. Dropped 3/);
  expect(run.stderr.trimEnd().split('\n')).toEqual([
    'Finding 1 is dropped: its `cost` is missing or malformed.',
    'Finding 3 is dropped: its `path` is missing or malformed.',
    'Finding 4 is dropped: it is no object.',
  ]);
  expect([run.code, run.report.model_usage.dropped_findings]).toEqual([0, 3]);
});

test('a finding may quote a secret, which stays masked', async () => {
  const line = 'const password = "Tr0ub4dor-horse";';
  const { dir } = createRepo({ ...cart(1), 'src/db.ts': `${line}\n` }).write(GOOD_SPEC);
  const answer = findings({ ...TAX, path: 'src/db.ts', code_quote: line });
  const { stdout } = await runCli(dir, ['review', '--findings', '-'], {}, answer);
  expect(stdout).toContain('1 finding with evidence');
  expect(stdout).not.toContain('Tr0ub4dor');
});

test.each([
  [[], '', 'review --prompt'],
  [['--findings', 'nowhere.json'], '', 'Cannot read the findings'],
  [['--findings', '-'], 'Looks fine!', 'not in the required form'],
  [['--findings', '-'], findings({ ...TAX, cost: 'high' }), 'not in the required form'],
  [['--findings', '-', '--spec', '-'], '# Plan', 'Save one'],
  [['--findings', '-', '--stage', 'quick'], findings(), 'Leave out --stage'],
  [['--prompt', '--head', 'main'], '', 'no spec to review'],
])('review %j is refused', async (args, input, advice) => {
  const { code, stderr } = await runCli(repo.dir, ['review', ...args], {}, input);
  expect([code, stderr]).toEqual([4, expect.stringContaining(advice)]);
});

test("with the settings' model, it shows each look-up and the cost", async () => {
  const { settings } = await startModel({ Reviewer: searching(() => findings(TAX)) }, 'openai');
  const { dir } = shop().write({ [SETTINGS]: JSON.stringify({ model: settings }) });
  const { code, stdout, stderr } = await runCli(dir, ['review']);
  expect(stderr).toBe(`Reviewing with scripted: ${SPEC}\n  search TAX_RATE\n`);
  expect(stdout).toContain('2 requests, 200 tokens in (60 cached), 20 out.');
  expect(code).toBe(0);
});

test('MCP offers the same two steps, also for a plan that is not saved', async () => {
  const server = await startMcp(repo.dir);
  const text = GOOD_SPEC[SPEC];
  const task = await server.call('review_task', { text });
  const slip = { ...TAX, cost: 'slip' };
  const verified = await server.call('verify_review', { text, findings: [slip, INVENTED] });
  await server.close();
  expect(task.content[0].text).toMatch(/^You are the Reviewer[^]*apply a discount/);
  expect(verified.structuredContent.findings).toMatchObject([{ title: TAX.title }]);
  expect(verified.content[0].text).toMatch(/Tax comes first[^]*Finding 2 is dropped/);
});

scenario(
  'a warning is in the comment, and a search costs the same fetches for 2 or 1200 files',
  async () => {
    const fetches = [];
    for (const count of [2, 1200]) {
      const { settings } = await startModel({ Reviewer: searching(() => findings(TAX)) }, 'openai');
      const notes = Array.from({ length: count }, (_, at) => [`notes/${at}.txt`, `Note ${at}`]);
      const github = await startGitHub({
        ...{ ...cart(1), ...Object.fromEntries(notes) },
        [SETTINGS]: JSON.stringify({ model: settings }),
      });
      const pull = github.open(GOOD_SPEC);
      fetches.push((await pull.check()).fetches);
      expect(pull.status.state).toBe('success');
      expect(pull.botComment.body).toMatch(/<details open>[^]*Tax comes first/);
      github.stop();
    }
    expect(fetches[1]).toBe(fetches[0]);
  },
);

scenario('an override outlives other words, other code and a longer quote', async () => {
  let answer = findings(TAX);
  const { settings, requests } = await startModel({ Reviewer: searching(() => answer) }, 'openai');
  const blocking = { model: settings, severity: { MODEL_FINDING: 'BLOCKER' } };
  const github = await startGitHub({ ...cart(1), [SETTINGS]: JSON.stringify(blocking) });
  const spec = specOf(
    'Round first, as the accountants asked',
    'Modify `src/cart.ts` to apply a discount',
  );
  const pull = github.open({ [SPEC]: spec });
  await pull.check();
  expect(pull.status.state).toBe('failure');
  await pull.say('writer', IGNORE);

  const spec_quote = spec.slice(spec.indexOf('Round'));
  answer = findings({ ...TAX, title: 'Order', spec_quote, path: 'src/vat.ts', code_quote: 'VAT' });
  pull.push({ 'src/vat.ts': 'export const VAT = 1;\n' });
  await pull.check();
  expect([requests.length, pull.status.state]).toEqual([4, 'success']);
  expect(pull.botComment.body).toContain('Order');
  github.stop();
});
