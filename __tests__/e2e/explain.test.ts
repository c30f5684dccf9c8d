import { expect, test } from '@jest/globals';
import { runCli } from '../support/cli.js';
import { createRepo } from '../support/repo.js';

test('explain says how a line was read, by which cue, and where each name led', async () => {
  const repo = createRepo();
  repo.commit({ 'src/auth/login.ts': 'export {};\n' });
  repo.branch('work').commit({
    'docs/specs/a.md': 'Update `auth/login.ts` and `src/gone.ts`. Do not run `npm run e2e`.\n',
  });
  const { code, stdout } = await runCli(repo.dir, ['explain', 'docs/specs/a.md:1']);
  const [, found, missing, command, lookUps, concern] = stdout.split('\n\n');
  expect(code).toBe(0);
  expect(found).toMatch(/the verb "update"[^]*src\/auth\/login.ts, found by the end of its path/);
  expect(missing).toContain('src/gone.ts does not exist');
  expect(command).toMatch(/npm run e2e[^]*not meant[^]*the word "not"/);
  expect(lookUps).toContain('Looked up the file src/gone.ts: absent');
  expect(concern).toMatch(/^BLOCKER FILE_MISSING COMP-/);
  expect(await runCli(repo.dir, ['explain', 'docs/specs/a.md:2'])).toMatchObject({
    code: 4,
    stderr: expect.stringContaining('has lines 1 to 1'),
  });
});

test('explain says why a line raised nothing, or less', async () => {
  const repo = createRepo();
  repo.commit({
    'package.json': '{"scripts":{}}',
    'src/a.ts': 'export {};\n',
    '.gitignore': 'cache/',
  });
  const lines = [
    ...['Run `npm run seed`.', 'Add a `seed` script to `package.json`.'],
    ...['Modify `src/cache/keys.ts`.', 'Update `keys.ts`.'],
  ];
  repo.branch('work').commit({ 'docs/specs/a.md': lines.join('\n\n') });
  const explained = async (line: number) =>
    (await runCli(repo.dir, ['explain', `docs/specs/a.md:${line}`])).stdout;
  expect(await explained(1)).toContain('seed: planned at docs/specs/a.md:3');
  expect(await explained(5)).toContain('src/cache/keys.ts: not judged, since git ignores it');
  expect(await explained(7)).toContain(
    'FILE_MISSING counts for less here, since it is a bare name',
  );
});
