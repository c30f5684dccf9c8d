import { readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { expect, test } from '@jest/globals';
import { childEnvironment, createRunner } from '../../src/integrations/process.js';
import { temporaryFolder } from '../support/repo.js';

function run(argv, options = {}, root = temporaryFolder()) {
  const command = { purpose: 'build', argv, directory: '.', timeoutSeconds: 60, watchFor: [] };
  return createRunner({ root, env: process.env })({ ...command, ...options });
}
const node = (script, options?, root?) => run([process.execPath, '-e', script], options, root);

function isRunning(pid) {
  try {
    process.kill(pid, 0);
    // An orphan that nobody has reaped yet still answers.
    return !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, 'utf8'));
  } catch {
    return false;
  }
}

test('arguments reach the program as they are, through no shell', async () => {
  expect(await run(['echo', '$HOME', '*'])).toMatchObject({ exitCode: 0, excerpt: '$HOME *' });
});

test('an error amid much progress is kept, with the tail', async () => {
  const result = await node(`
    const progress = (n) => { for (let i = 0; i < n; i++) console.log('compiling error_page.ts', i) };
    progress(900); console.log(process.cwd() + '/a.ts: \\x1b[31merror\\x1b[0m TS1: no'); progress(900);
    console.log('bye'); process.exitCode = 2`);
  expect(result).toMatchObject({ exitCode: 2, errorLines: ['a.ts: error TS1: no'] });
  expect(result.excerpt).toMatch(/^\[900 lines left out\]\na\.ts: error TS1: no\n[^]*\nbye$/);
  expect(result.excerpt.split('\n').length).toBeLessThan(30);
});

test('lines that are passed over unread are still counted', async () => {
  const { excerpt } = await run(['sh', '-c', 'seq 100000; echo a.go:1:2: no; seq 100000']);
  expect(excerpt).toMatch(
    /^\[100000 lines left out\]\na\.go:1:2: no\n\[99980 lines left out\]\n99981\n/,
  );
});

test('a watched line is found anywhere in endless output', async () => {
  const result = await node(
    `process.stdout.write('x'.repeat(3e6) + '\\nextra field\\n' + 'error\\n'.repeat(1e4))`,
    { watchFor: [/extra field/] },
  );
  expect(result.matchedLine).toBe('extra field');
  expect(result.excerpt).toContain('extra field');
  expect(result.excerpt.length).toBeLessThan(2000);
});

/** A signal takes a moment to arrive. */
async function outlives(pid) {
  for (let tries = 0; tries < 200 && isRunning(pid); tries++) await setTimeout(50);
  return isRunning(pid);
}

test('a timeout ends the whole process group', async () => {
  const result = await run(['sh', '-c', 'sleep 600 & echo $!; wait'], { timeoutSeconds: 2 });
  expect(result.outcome).toBe('timed-out');
  expect(await outlives(Number(result.excerpt))).toBe(false);
});

test('a process left behind neither holds the run nor outlives it', async () => {
  const result = await run(['sh', '-c', 'sleep 600 & echo $!']);
  expect(result).toMatchObject({ outcome: 'exited', exitCode: 0 });
  expect(await outlives(Number(result.excerpt))).toBe(false);
});

test('what cannot start says why', async () => {
  const missing = await run(['no-such-program']);
  expect(missing).toMatchObject({
    outcome: 'not-started',
    excerpt: expect.stringMatching('ENOENT'),
  });

  const root = temporaryFolder();
  symlinkSync(temporaryFolder(), join(root, 'link'));
  const outside = await run(['true'], { directory: 'link' }, root);
  expect(outside.excerpt).toBe('link is not a folder of the repository');
});

test("children get no tokens, inputs or runner's files", () => {
  const env = {
    PATH: '/bin',
    NPM_TOKEN: 'theirs',
    'INPUT_GITHUB-TOKEN': 'ours',
    ALIAS: 'ours',
    INPUT_CONFIG: '/bin',
    GITHUB_ENV: 'file',
    ACTIONS_RUNTIME_TOKEN: 'runner',
    PRE_GAUNTLET_API_KEY: 'key',
  };
  expect(childEnvironment(env, { modelKey: 'key', hasInputs: true })).toEqual({
    PATH: '/bin',
    NPM_TOKEN: 'theirs',
  });
});

test.each([
  [/check:\n\s+FAILED/, 'check:\n  FAILED'],
  [/check:\s+FAILED/, null],
  [/check:[^\n]*\s+FAILED/, null],
])('%s spans lines only if it names a line break', async (pattern, expected) => {
  const script = `console.log('Schema check:');
    setTimeout(() => console.log('  FAILED' + '\\nrow'.repeat(30)), 50)`;
  const { matchedLine, excerpt } = await node(script, { watchFor: [pattern] });
  expect(matchedLine).toBe(expected);
  expect(excerpt.includes('Schema check:')).toBe(expected !== null);
});
