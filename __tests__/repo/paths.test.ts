import { describe, expect, test } from '@jest/globals';
import { indexPaths } from '../../src/repo/path-index.js';
import { spellingOf } from '../../src/repo/spelling.js';
import { checkFiles } from '../support/check.js';

test.each([
  ['src/a.ts', 'text', 'docs/a.md', { path: 'src/a.ts', start: 'anywhere' }],
  ['src/./b/../a.ts', 'text', 'docs/a.md', { path: 'src/a.ts', start: 'anywhere' }],
  ['@/ui/a.ts', 'text', 'docs/a.md', { path: 'ui/a.ts', start: 'rooted' }],
  ['b.md', 'link', 'docs/a.md', { path: 'docs/b.md', start: 'spec' }],
  ['../src/a.ts', 'text', 'docs/a.md', { path: 'src/a.ts', start: 'spec' }],
  ['../../a.ts', 'text', 'docs/a.md', null],
  ['src/a.ts', 'link', '/drafts/a.md', { path: 'src/a.ts', start: 'spec' }],
])('%s as a %s in %s', (text, form, spec, spelling) => {
  expect(spellingOf({ text, form }, spec)).toEqual(spelling);
});

describe('an index', () => {
  const decomposed = 'café.ts'.normalize('NFD');
  const index = indexPaths(new Set([`lib/${decomposed}`, decomposed, 'src/ui/Cart.ts']));

  test('finds a name in either form of its accents, and only in its own folder', () => {
    expect(index.exact('café.ts')).toBe(decomposed);
    expect(index.exact('src/café.ts')).toBeUndefined();
    expect(index.exact('cafè.ts')).toBeUndefined();
  });

  test('ignores letter case only when asked, and never the folder', () => {
    expect(index.endingIn('ui/cart.ts')).toEqual([]);
    expect(index.inAnyCase('UI/cart.ts')).toEqual(['src/ui/Cart.ts']);
    expect(index.inAnyCase('lib/cart.ts')).toEqual([]);
  });

  test('knows folders and extensions', () => {
    expect(['src', 'src/ui', 'ui', ''].map((it) => index.hasRootFolder(it))).toEqual([
      true,
      true,
      false,
      false,
    ]);
    expect(['ts', 'go'].map((it) => index.hasExtension(it))).toEqual([true, false]);
  });
});

test.each([
  [{ 'b.ts': 'edited', 'new/c.ts': '' }, ['b.ts', 'new/c.ts', 'old/a.ts']],
  [{ 'old/a.ts': null, 'b.ts': 'edited', 'new/c.ts': 'other' }, ['b.ts', 'new/c.ts']],
])("the branch's changes %j lie over base's files", async (branch, paths) => {
  const { merged } = await checkFiles({ base: { 'old/a.ts': 'a', 'b.ts': 'b' }, branch });
  expect(merged.entries.keys().toSorted()).toEqual(paths);
  expect(merged.entries.size).toBe(paths.length);
  expect(merged.index.hasFolder('old')).toBe(paths.includes('old/a.ts'));
  expect(['b.ts', 'c.ts'].flatMap((name) => merged.index.endingIn(name))).toEqual([
    'b.ts',
    'new/c.ts',
  ]);
});

test.each([
  ['Modify `src/*.ts`.', 1],
  ['Modify `*.ts`.', 1],
  ['Modify `a*.ts`.', 0],
  ['Modify `/src/*.ts`.', 0],
  ['```sh\nls src/*.ts\n```', 0],
])('the pattern in %j is listed %d times', async (text, count) => {
  const { change } = await checkFiles({
    base: { 'src/a.ts': '' },
    branch: { 'docs/plans/a.md': text },
  });
  expect(change.specs[0].references).toHaveLength(count);
});

test('a name without an extension counts as one, in any folder', () => {
  expect(indexPaths(new Set(['deploy.d/Dockerfile'])).hasExtension('dockerfile')).toBe(true);
});
