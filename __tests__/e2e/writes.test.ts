import { execFileSync, spawnSync } from 'node:child_process';
import { chmodSync, lstatSync, readFileSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { writeAtomically } from '../../src/integrations/write-file.js';
import { bundlePath } from '../support/bundle.js';
import { runCli } from '../support/cli.js';
import { createRepo, GIT_ENV, temporaryFolder } from '../support/repo.js';

const SPEC = 'docs/specs/a.md';
const REPORT = '.adversarial-spec/pre_gauntlet_report.json';
const plan = (name) => `Modify \`src/${name}.ts\`.\n${'\nMore text.\n'.repeat(1000)}`;
const files = () => ({
  'src/session.ts': 'export {};\n',
  [SPEC]: plan('sesion'),
  '.claude/settings.json': JSON.stringify({ notes: 'x'.repeat(10_000) }),
});
const read = ({ dir }, path) => readFileSync(join(dir, path), 'utf8');
const changes = (repo) => repo.git('status', '--porcelain', '--untracked-files=all');

/** The disk is as good as full once a file has so many blocks. */
function runOnFullDisk({ dir }, blocks, args) {
  const command = [`ulimit -f ${blocks}; exec "$@"`, 'sh', process.execPath, bundlePath('cli')];
  return spawnSync('sh', ['-c', ...command, ...args], { cwd: dir, env: GIT_ENV, encoding: 'utf8' });
}

test.each([
  [SPEC, 4, ['--fix', '--spec', SPEC]],
  ['.claude/settings.json', 4, ['init', '--agents']],
  ['.github/workflows/pre-gauntlet.yml', 1, ['init']],
])('a full disk leaves %s as it was, and no draft', (path, blocks, args) => {
  const repo = createRepo(files());
  const { status, stderr } = runOnFullDisk(repo, blocks, args);
  expect(status).toBeGreaterThan(2);
  expect(stderr).toContain(path);
  expect(changes(repo)).not.toContain(path);
});

test('Ctrl-C in the middle of a write leaves the plan whole', async () => {
  const repo = createRepo(files());
  const interrupt = `const fs = require('fs'), write = fs.writeSync;
    fs.writeSync = (file, data, ...rest) => {
      if (!String(data).includes('More text') || rest[0] > 0) return write(file, data, ...rest);
      fs.writeFileSync(__filename + '.sent', '');
      process.kill(process.pid, 'SIGINT');
      return write(file, data, 0, 100);
    };`;
  const { dir } = createRepo().write({ 'interrupt.cjs': interrupt });
  const env = { NODE_OPTIONS: `--require ${dir}/interrupt.cjs` };
  await runCli(repo.dir, ['--fix', '--spec', SPEC], env);
  expect(read({ dir }, 'interrupt.cjs.sent')).toBe('');
  expect([read(repo, SPEC), changes(repo).trim()]).toEqual([plan('session'), `M ${SPEC}`]);
});

test('a file keeps its mode, and a link to it stays one', async () => {
  const repo = createRepo({ ...files(), 'shared.json': '{}' });
  chmodSync(join(repo.dir, SPEC), 0o750);
  symlinkSync('shared.json', join(repo.dir, '.mcp.json'));
  await runCli(repo.dir, ['--fix', '--spec', SPEC]);
  await runCli(repo.dir, ['init', '--agents']);
  expect(read(repo, SPEC)).toBe(plan('session'));
  expect(statSync(join(repo.dir, SPEC)).mode & 0o777).toBe(0o750);
  expect(read(repo, 'shared.json')).toContain('pre-gauntlet');
});

test('a link to a file that is yet to be written stays too, and a pipe is not replaced', () => {
  const dir = temporaryFolder();
  symlinkSync('plans/new.md', join(dir, 'link.md'));
  writeAtomically(join(dir, 'link.md'), 'text');
  expect(read({ dir }, 'plans/new.md')).toBe('text');
  execFileSync('mkfifo', [join(dir, 'pipe')]);
  expect(() => writeAtomically(join(dir, 'pipe'), 'text')).toThrow('not a regular file');
});

test('a report follows a link that the user names, and none that a repository commits', async () => {
  const repo = createRepo({ '.adversarial-spec/.gitignore': '', 'mine.txt': 'mine' });
  symlinkSync('../mine.txt', join(repo.dir, REPORT));
  symlinkSync('out/report.json', join(repo.dir, 'latest.json'));
  await runCli(repo.dir);
  await runCli(repo.dir, ['--report-path', 'latest.json']);
  expect(read(repo, 'mine.txt')).toBe('mine');
  expect(lstatSync(join(repo.dir, 'latest.json')).isSymbolicLink()).toBe(true);
  expect(read(repo, 'out/report.json')).toContain('"status"');
});
