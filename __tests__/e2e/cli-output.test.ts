import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, openSync, readdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { bundlePath } from '../support/bundle.js';
import { runCli } from '../support/cli.js';
import { createRepo, GIT_ENV, temporaryFolder } from '../support/repo.js';
import { cart, GOOD_SPEC, SETTINGS } from '../support/shop.js';

const REPORT = '.adversarial-spec/pre_gauntlet_report.json';

function shop() {
  const repo = createRepo({ ...cart(1), [SETTINGS]: 'build_command: [echo]' }).branch('work');
  repo.commit(GOOD_SPEC);
  return repo;
}

function start({ dir }, stdout = 'pipe') {
  const stdio = ['ignore', stdout, 'pipe'];
  return spawn(process.execPath, [bundlePath('cli')], { cwd: dir, env: GIT_ENV, stdio });
}

test('a reader that leaves early changes neither the verdict nor the report', async () => {
  const repo = shop();
  const child = start(repo);
  child.stdout.destroy();
  child.stderr.destroy();
  expect(await once(child, 'close')).toEqual([0, null]);
  expect(existsSync(join(repo.dir, REPORT))).toBe(true);
});

test('output that cannot be written is an error', async () => {
  const repo = shop();
  const readOnly = openSync(join(repo.dir, SETTINGS), 'r');
  expect(await once(start(repo, readOnly), 'close')).toEqual([5, null]);
});

test('an interrupted run leaves no older report', async () => {
  const repo = shop();
  await runCli(repo.dir);
  const child = start(repo.write({ [SETTINGS]: "build_command: [sleep, '5']" }));
  await once(child.stderr, 'data');
  child.kill('SIGINT');
  await once(child, 'exit');
  expect(existsSync(join(repo.dir, REPORT))).toBe(false);
});

test('wrong usage replaces an older report', async () => {
  const repo = shop();
  await runCli(repo.dir);
  expect(await runCli(repo.dir, ['--doc-type', 'memo'])).toMatchObject({
    code: 4,
    report: { status: 'CONFIG_ERROR', error: expect.stringContaining('memo') },
  });
});

test('wrong usage of another command leaves the report alone', async () => {
  const repo = shop();
  await runCli(repo.dir);
  expect(await runCli(repo.dir, ['--base', 'main', 'plan'])).toMatchObject({
    code: 4,
    report: { status: 'COMPLETE' },
  });
});

test('a misspelt command is called so', async () => {
  expect(await runCli(shop().dir, ['inti'])).toMatchObject({
    code: 4,
    stderr: expect.stringContaining("unknown command 'inti'"),
  });
});

test('a link in place of the report folder is not followed', async () => {
  const [repo, outside] = [shop(), temporaryFolder()];
  symlinkSync(outside, join(repo.dir, '.adversarial-spec'));
  const { code, stderr } = await runCli(repo.dir);
  expect([code, readdirSync(outside)]).toEqual([5, []]);
  expect(stderr).toContain('symbolic link');
});
