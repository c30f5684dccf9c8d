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
  const [, found, missing, command, concern] = stdout.split('\n\n');
  expect(code).toBe(0);
  expect(found).toMatch(/the verb "update"[^]*src\/auth\/login.ts, found by the end of its path/);
  expect(missing).toContain('src/gone.ts does not exist');
  expect(command).toMatch(/npm run e2e[^]*not meant[^]*the word "not"/);
  expect(concern).toMatch(/^BLOCKER FILE_MISSING COMP-/);
  expect(await runCli(repo.dir, ['explain', 'docs/specs/a.md:2'])).toMatchObject({
    code: 4,
    stderr: expect.stringContaining('has lines 1 to 1'),
  });
});
