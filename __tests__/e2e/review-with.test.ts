import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { parse } from 'yaml';
import { runCli } from '../support/cli.js';
import { startGitHub } from '../support/github/github.js';
import { findings } from '../support/model-server.js';
import { createRepo } from '../support/repo.js';
import { scenario } from '../support/scenario.js';
import { cart, GOOD_SPEC, SETTINGS, SPEC } from '../support/shop.js';
import { printing, standIn } from '../support/stand-in.js';

const TAX = {
  ...{ cost: 'silent', title: 'Tax comes first', message: 'The rate applies before.' },
  ...{ spec_quote: 'apply a discount', path: 'src/cart.ts', code_quote: 'TAX_RATE' },
};
const SEARCH = `await call('search', { pattern: 'TAX_RATE' });`;
const SIGNED_OUT = `console.error('Error: No token'); process.exitCode = 1;`;
const repo = createRepo(cart(1)).write(GOOD_SPEC);

test('shows the look-ups, and verifies a fenced answer', async () => {
  const result = `\`\`\`json\n${findings(TAX, { ...TAX, code_quote: 'INVENTED' })}\n\`\`\``;
  const usage = { input_tokens: 7, output_tokens: 3 };
  const { env } = standIn('claude', SEARCH + printing({ result, usage }));
  const { code, stdout, stderr } = await runCli(repo.dir, ['review', '--with', 'claude'], env);
  expect(stderr).toContain(`Reviewing with claude: ${SPEC}\n  search TAX_RATE\n`);
  expect(stdout).toMatch(/WARN Tax comes first[^]*2 requests, 7 tokens in, 3 out\. Dropped 1/);
  expect(code).toBe(0);
});

test.each([
  [['--with', 'codex'], SIGNED_OUT, 5, /No token.*codex login/],
  [['--with', 'codex'], printing('Looks fine!'), 5, /not in the required form/],
  [['--with', 'gemini'], '', 4, /`gemini` is not on the PATH/],
  [['--with', 'codex', '--prompt'], '', 4, /cannot be used with/],
  [['--with', 'cursor'], '', 4, /claude, codex, copilot, gemini/],
  [[], '', 4, /here:\n {2}pre-gauntlet review --with codex\n {2}pre-gauntlet review --prompt/],
])('review %j does not pass: %s', async (args, body, exitCode, message) => {
  const { code, stderr, report } = await runCli(
    repo.dir,
    ['review', ...args],
    standIn('codex', body).env,
  );
  expect([code, stderr]).toEqual([exitCode, expect.stringMatching(message)]);
  expect(report.status).toMatch(/_ERROR$/);
});

test('init --review pins the program, and says what a workflow that exists needs', async () => {
  const { dir } = createRepo(cart(1));
  expect((await runCli(dir, ['init', '--review', 'copilot'])).stdout).toContain('billed');
  const { jobs } = parse(readFileSync(join(dir, '.github/workflows/pre-gauntlet.yml'), 'utf8'));
  for (const { permissions, steps } of [jobs.check, jobs.sweep]) {
    expect(permissions['copilot-requests']).toBe('write');
    expect(steps).toMatchObject([
      { run: expect.stringMatching(/@github\/copilot@[\d.]+$/), 'continue-on-error': true },
      { with: { 'review-with': 'copilot' } },
    ]);
  }

  const plain = createRepo(cart(1)).dir;
  await runCli(plain, ['init']);
  const again = await runCli(plain, ['init', '--review', 'copilot']);
  expect(again.stdout).toMatch(/Kept[^]*copilot-requests: write.*review-with: copilot/);
  expect(readFileSync(join(plain, '.github/workflows/pre-gauntlet.yml'), 'utf8')).not.toMatch(
    /copilot/i,
  );
});

function withCopilot(body: string) {
  const { env, runs } = standIn('copilot', body);
  return { runs, options: { env: { PATH: env.PATH }, inputs: { 'review-with': 'copilot' } } };
}

scenario('in the Action it reviews once, only when asked, and alone gets the token', async () => {
  const { runs, options } = withCopilot(SEARCH + printing(findings(TAX)));
  const build_command = ['node', '-e', 'process.exit(+/ghs_/.test(Object.values(process.env)))'];
  const github = await startGitHub({ ...cart(1), [SETTINGS]: JSON.stringify({ build_command }) });
  const pull = github.open(GOOD_SPEC);
  await pull.check({ env: options.env });
  expect(runs()).toEqual([]);

  const { token } = await pull.check(options);
  expect(pull.status.state).toBe('success');
  expect(pull.botComment.body).toContain('Tax comes first');
  await pull.check(options);
  const [{ env, args, prompt }, ...later] = runs();
  expect(later).toEqual([]);
  expect(Object.keys(env).filter((name) => env[name].includes(token))).toEqual([
    'COPILOT_GITHUB_TOKEN',
  ]);
  expect(args.join() + prompt).not.toContain(token);
  github.stop();
});

scenario('in the Action a draft and a fork get no review, and a failure is said', async () => {
  const { runs, options } = withCopilot(SIGNED_OUT);
  const github = await startGitHub(cart(1));
  await github.open(GOOD_SPEC, { draft: true }).check(options);
  await github.open(GOOD_SPEC, { fork: true }).check(options);
  expect(runs()).toEqual([]);

  const pull = github.open(GOOD_SPEC);
  await pull.check(options);
  expect(pull.botComment.body).toMatch(/did not review[^]*No token[^]*copilot-requests/);
  await pull.check({ ...options, inputs: { 'review-with': 'claude' } });
  expect(pull.status.state).toBe('error');
  github.stop();
});
