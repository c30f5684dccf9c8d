import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { openBatch } from '../../src/integrations/git/batch.js';
import { createGit } from '../../src/integrations/git/run.js';
import { runCli } from '../support/cli.js';
import { createRepo, GIT_ENV, temporaryFolder } from '../support/repo.js';
import { gitIn, repositoryOf } from '../support/repository.js';

test('questions asked at once get their own answers, before and after a close', async () => {
  const texts = ['', 'end- missing\n', 'x'.repeat(300_000)];
  const repo = createRepo({ ...texts });
  const batch = openBatch(gitIn(repo), ['cat-file', '--batch=%(objectsize)']);
  const ask = () => texts.map(async (_, name) => (await batch.ask([`main:${name}`])).toString());
  const before = ask();
  batch.close();
  const answers = await Promise.all([...before, ...ask()]);
  batch.close();
  expect(answers).toEqual([...texts, ...texts].map((text) => `${text.length}\n${text}\n`));
});

test('a question that ends git is an error, and the next one is answered', async () => {
  const repo = createRepo({ a: '' });
  const repository = repositoryOf(repo);
  await expect(repository.commitOf('main@{upstream}')).rejects.toThrow('no upstream');
  expect(await repository.commitOf('main')).toBe(repo.git('rev-parse', 'main'));
  repository.release();
});

test('a revision is one name, and a commit that git lacks is no empty diff', async () => {
  const repo = createRepo({ a: '' });
  const repository = repositoryOf(repo);
  for (const name of ['main\nmain', '--all', 'main:a', 'gone 1 commit 1', '']) {
    expect(await repository.commitOf(name)).toBeNull();
  }
  const diff = repository.diff(repo.git('rev-parse', 'main'), '1'.repeat(40));
  await expect(diff).rejects.toThrow('lacks commit');
  repository.release();
});

test('a check starts as many git processes for 400 references as for 4', async () => {
  const processesFor = async (count) => {
    const names = Array.from({ length: count / 2 }, (_, n) => `src/${n}.ts`);
    const files = (text) => Object.fromEntries(names.map((name) => [name, text]));
    const lines = names.map((name) => `- Modify \`${name}:1\` and \`src/gone/${name}\``);
    const repo = createRepo(files('one')).branch('work');
    repo.commit({ 'docs/specs/a.md': lines.join('\n') });
    repo.commitOn('main', files('two'));
    const trace = join(temporaryFolder(), 'trace');
    const { report } = await runCli(repo.dir, [], { GIT_TRACE: trace });
    expect(report.alignment_issues).toHaveLength(count);
    return readFileSync(trace, 'utf8').match(/built-in: git/g).length;
  };
  expect(await processesFor(400)).toBe(await processesFor(4));
});

test('with --head and one spec, the files are listed once', async () => {
  const repo = createRepo({ 'src/a.ts': '' }).branch('work');
  repo.commit({ 'docs/specs/a.md': '- Modify `src/a.ts`' });
  const trace = join(temporaryFolder(), 'trace');
  await runCli(repo.dir, ['--head', 'work', '--spec', 'docs/specs/a.md'], { GIT_TRACE: trace });
  expect(readFileSync(trace, 'utf8').match(/git ls-tree/g)).toHaveLength(1);
});

test('a git that does not answer is stopped, alone or in a batch', async () => {
  const env = { ...GIT_ENV, PRE_GAUNTLET_GIT_TIMEOUT: '0.2' };
  const git = createGit({ directory: temporaryFolder(), env });
  const hang = ['-c', 'alias.hang=!sleep 3', 'hang'];
  await expect(git(hang)).rejects.toThrow('git hang did not finish in 0.2 s');
  await expect(openBatch(git, hang).ask(['main'])).rejects.toThrow('did not finish');
});
