import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { runCli } from '../support/cli.js';
import { createRepo, Repo, temporaryFolder } from '../support/repo.js';
import { cart, SETTINGS, SPEC, specOf } from '../support/shop.js';

const WRONG = specOf('Modify `src/crat.ts`');
const BUILD = { [SETTINGS]: 'build_command: [touch, built]' };
const pathsIn = ({ stdout }) => JSON.parse(stdout).specs.map(({ path }) => path);

test('a draft on standard input is judged as new, and --no-build runs nothing', async () => {
  const repo = createRepo({ ...cart(1), ...BUILD });
  const utf16 = Buffer.from(`\uFEFF${WRONG}`, 'utf16le');
  const { code, stdout } = await runCli(repo.dir, ['--spec', '-', '--no-build'], {}, utf16);
  expect(code).toBe(2);
  expect(stdout).toContain('<draft>:3  FILE_MISSING');
  expect(stdout).toContain('Commands do not run with `--no-build`');
  expect(existsSync(join(repo.dir, 'built'))).toBe(false);
});

test('files outside the repository link from its root, and are each other’s siblings', async () => {
  const repo = createRepo({ ...cart(1), [SPEC]: '# Old\n' });
  const outside = new Repo(temporaryFolder()).write({
    'plan.md': 'See [the cart](src/cart.ts).\n\nCreate `src/tax.ts`.',
    'tasks.md': specOf('Modify `src/tax.ts`', 'Modify `src/gone.ts`'),
  });
  const { report } = await runCli(repo.dir, ['--spec', outside.dir, '--spec', SPEC]);
  expect(report.specs).toHaveLength(3);
  expect(report.concerns.filter(({ severity }) => severity !== 'INFO')).toMatchObject([
    { subject: 'src/gone.ts', severity: 'BLOCKER', location: { path: `${outside.dir}/tasks.md` } },
  ]);
});

test('a folder stands for its specs, else its Markdown; a glob for what it matches', async () => {
  const names = ['specs/001-a/plan.md', 'specs/001-a/research.md', 'notes/[id].md', 'notes/i.md'];
  const repo = createRepo({
    ...Object.fromEntries(names.map((name) => [name, '# A\n'])),
    '.gitignore': 'scratch/',
  }).write({ 'scratch/deep/a.md': '# A\n', 'scratch/a.ts': '' });
  const named = (...typed) => ['--format', 'json', ...typed.flatMap((it) => ['--spec', it])];
  expect(
    pathsIn(await runCli(join(repo.dir, 'notes'), named('../specs', '../scratch/', '[id].md'))),
  ).toEqual(['specs/001-a/plan.md', 'scratch/deep/a.md', 'notes/[id].md']);
  repo.write({ specs: null });
  expect(pathsIn(await runCli(repo.dir, ['--head', 'main', ...named('**/r*.md')]))).toEqual([
    'specs/001-a/research.md',
  ]);
});

test.each([
  ['an empty draft', ['--spec', '-'], 'is empty'],
  ['a glob without a match', ['--spec', 'docs/*.md'], 'No document matches'],
  ['--fix with --head', ['--fix', '--head', 'main'], 'Leave out --head'],
])('%s does not pass', async (_, args, message) => {
  const { code, stderr } = await runCli(createRepo(cart(1)).dir, args);
  expect([code, stderr]).toEqual([4, expect.stringContaining(message)]);
});

test('--strict fails on a warning, and SARIF carries the fix', async () => {
  const repo = createRepo(cart(1)).write({ [SPEC]: 'See [it](../../src/crat.ts).\n' });
  const { code, stdout, report } = await runCli(repo.dir, ['--strict', '--format', 'sarif']);
  expect([code, report.status]).toEqual([2, 'COMPLETE']);
  expect(JSON.parse(stdout).runs[0].results[0].fixes[0].artifactChanges).toEqual([
    {
      artifactLocation: { uri: SPEC },
      replacements: [
        {
          deletedRegion: { startLine: 1, startColumn: 10, endColumn: 27 },
          insertedContent: { text: '../../src/cart.ts' },
        },
      ],
    },
  ]);
});

test('--fix repairs what one repair uncovers, prints each, and builds once', async () => {
  const spec = (path, line) =>
    `\uFEFF# Café\r\n\r\n- [ ] Modify \`total()\` in \`${path}:${line}\`  \r\n- [ ] Update \`${path}\``;
  const repo = createRepo({
    'src/cart.ts': `export const a = 1;${'\n'.repeat(30)}export function total() {}\n`,
    ...BUILD,
  }).write({ [SPEC]: spec('src/crat.ts', 9) });
  const file = join(repo.dir, SPEC);

  const { code, stdout, stderr } = await runCli(repo.dir, ['--fix', '--strict']);
  expect(stdout.split('\n').slice(0, 3)).toEqual([
    `Fixed ${SPEC}:3:28 src/crat.ts → src/cart.ts`,
    `Fixed ${SPEC}:4:15 src/crat.ts → src/cart.ts`,
    `Fixed ${SPEC}:3:40 9 → 31`,
  ]);
  expect([code, stderr]).toEqual([0, 'Building: touch built\n']);
  expect(readFileSync(file, 'utf8')).toBe(spec('src/cart.ts', 31));
});

test('with --head, a folder holds what that commit has, whatever its name', async () => {
  const repo = createRepo({ 'notes.md/b.md': '# B', 'notes.md/gone.md': '# Gone' }).branch('work');
  repo.commit({ 'notes.md/a.md': '# A', 'notes.md/gone.md': null });
  repo.commitOn('main', { 'notes.md/later.md': '# Later' });
  repo.switch('main');
  const run = await runCli(repo.dir, ['--head', 'work', '--spec', 'notes.md', '--format', 'json']);
  expect(pathsIn(run)).toEqual(['notes.md/a.md', 'notes.md/b.md']);
});

test('--fix leaves a path whose file is not yet added, and repairs a script on every line', async () => {
  const spec = (script) => `Modify \`src/crat.ts\`\n${`\nRun \`npm run ${script}\`\n`.repeat(12)}`;
  const repo = createRepo({ ...cart(1), 'package.json': '{ "scripts": { "build": "tsc" } }' });
  await runCli(repo.write({ [SPEC]: spec('biuld'), 'src/crat.ts': '' }).dir, ['--fix']);
  expect(readFileSync(join(repo.dir, SPEC), 'utf8')).toBe(spec('build'));
});
