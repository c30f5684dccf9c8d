import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { createRedactor } from '../../src/core/redaction.js';
import { openModelFiles } from '../../src/model/tools/files.js';
import { toolsOver } from '../../src/model/tools/index.js';
import { snapshotAt } from '../../src/repo/snapshot.js';
import { createRepo } from '../support/repo.js';
import { repositoryOf } from '../support/repository.js';

const numbered = (count: number) => Array.from({ length: count }, (_, at) => `line ${at + 1}\r\n`);
const KEY = '-----BEGIN PRIVATE KEY-----\nabcdef\nghijkl\n-----END PRIVATE KEY-----';

const repo = createRepo({
  '.env': 'PLAIN=tangerine\n',
  'docs/a.md': 'The total.\n',
  'src/db.ts': `const password = "clementine";\nconst key = \`${KEY}\`;\nconst total = 1;\n`,
  'src/deep/Total.py': 'TOTAL = 2\n',
  'vendor/long.txt': numbered(3000).join(''),
  'slow.txt': `${'a'.repeat(60)}!\n`,
});
symlinkSync('.env', join(repo.dir, 'settings.txt'));
symlinkSync('../outside.txt', join(repo.dir, 'outside.txt'));
symlinkSync('src', join(repo.dir, 'lib'));
repo.commit({});
repo.write({ 'stray.ts': 'const total = 3;\n' });

async function call(name: string, input: unknown) {
  const snapshot = await snapshotAt(repositoryOf(repo), repo.git('rev-parse', 'HEAD'));
  const files = openModelFiles(snapshot, createRedactor({ secrets: [], patterns: [] }));
  return toolsOver(files)
    .find((tool) => tool.name === name)
    .call(input);
}

const UNREAD = '\n[1 file not searched: too large, or may hold credentials.]';

test.each([
  ['read', { path: './lib/deep/Total.py', start_line: null }, '1\tTOTAL = 2'],
  ['read', { path: 'vendor/long.txt', start_line: 2999 }, '2999\tline 2999\n3000\tline 3000'],
  ['read', { path: 'vendor/long.txt', start_line: 2, end_line: 2 }, '2\tline 2'],
  ['list', { path: 'src/' }, 'src/db.ts\nsrc/deep/'],
  ['list', { path: '.', glob: '*.py' }, 'src/deep/Total.py'],
  [
    'search',
    { pattern: 'total' },
    `src/db.ts:6: const total = 1;\ndocs/a.md:1: The total.${UNREAD}`,
  ],
  [
    'search',
    { pattern: 'total', ignore_case: true, glob: '*.py' },
    'src/deep/Total.py:1: TOTAL = 2',
  ],
  ['search', { pattern: '^line 7$', path: 'vendor' }, 'vendor/long.txt:7: line 7'],
])('%s %j', async (name, input, answer) => {
  expect(await call(name, input)).toBe(answer);
});

test.each([
  ['read', { path: '.env' }, 'may hold credentials'],
  ['read', { path: 'settings.txt' }, 'may hold credentials'],
  ['read', { path: 'outside.txt' }, 'leads out of the repository'],
  ['read', { path: 'src/../../outside.txt' }, 'leads out of the repository'],
  ['list', { path: '..' }, 'leads out of the repository'],
  ['read', { path: join(repo.dir, 'src/db.ts') }, 'Files of that name: src/db.ts'],
  ['read', { path: '.git/config' }, 'is not in the repository'],
  ['read', { path: 'stray.ts' }, 'is not in the repository'],
  ['read', { path: 'src' }, 'is a folder'],
  ['read', { path: 'docs/a.md', start_line: 9 }, 'has 1 line'],
  ['read', 'docs/a.md', 'missing or invalid: `path`'],
  ['search', { pattern: 'total(' }, 'backslash'],
  ['search', { pattern: '' }, 'use `list`'],
  ['search', { pattern: '(a+)+$', path: 'slow.txt' }, 'took too long'],
])('%s %j is refused with "%s"', async (name, input, advice) => {
  const answer = await call(name, input);
  expect(answer).toMatch(/^Error: /);
  expect(answer).toContain(advice);
});

test('no secret is shown, and no search confirms a guess at one', async () => {
  expect(await call('read', { path: 'src/db.ts' })).not.toMatch(/clementine|abcdef/);
  for (const pattern of ['clem', 'tange', 'abcdef']) {
    expect(await call('search', { pattern })).toBe(`No line matches.${UNREAD}`);
  }
});

test('a long answer is cut, and says how to go on', async () => {
  expect(await call('read', { path: 'vendor/long.txt' })).toMatch(/give start_line: 2001\.\]$/);
  expect(await call('search', { pattern: 'line' })).toContain('long.txt: [2992 more lines]');
  expect(await call('search', { pattern: 'line', path: 'vendor/long.txt' })).toMatch(/Narrow/);
});
