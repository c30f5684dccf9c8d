import { execFileSync, spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { requireCurrentBundles } from '../support/bundle.js';
import { createRepo, temporaryFolder } from '../support/repo.js';

test('installed from npm pack, it compares symbols with its own grammars', () => {
  requireCurrentBundles();
  const home = temporaryFolder();
  const npm = (cwd, ...args) =>
    execFileSync('npm', [...args, '--offline', '--silent'], { cwd })
      .toString()
      .trim();
  npm(home, 'install', '--prefix', home, join(home, npm('.', 'pack', '--pack-destination', home)));

  const source = (value) => `def login():\n    return ${value}\n\ndef logout():\n    return 0\n`;
  const repo = createRepo({ 'auth.py': source(1) }).branch('work');
  repo.commit({ 'docs/specs/a.md': 'Change `logout()` in `auth.py`.' });
  repo.commitOn('main', { 'auth.py': source(2) });
  const run = spawnSync(join(home, 'node_modules/.bin/pre-gauntlet'), {
    cwd: repo.dir,
    encoding: 'utf8',
  });

  expect(run).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('What the spec names in it is unchanged'),
  });
  const shipped = (path) =>
    readFileSync(join(home, 'node_modules/pre-gauntlet/dist', path), 'utf8');
  expect(shipped('cli/licenses.txt').split('\n')).toEqual(
    expect.arrayContaining(['commander', 'markdown-it', 'ai']),
  );
  expect(shipped('grammars/NOTICE-grammars')).toMatch(/^tree-sitter-python: Copyright/m);
});
