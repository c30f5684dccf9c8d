import { expect } from '@jest/globals';
import { startGitHub } from '../support/github/github.js';
import { scenario } from '../support/scenario.js';

const SPEC = { 'docs/specs/a.md': '# A\n\nModify `src/a.ts`.\n' };
const GIT_3 = {
  GIT_DEFAULT_HASH: 'sha256',
  GIT_CONFIG_PARAMETERS: "'safe.bareRepository=explicit'",
};

scenario('a blocked spec keeps its anchor when all of base is rewritten', async () => {
  const github = await startGitHub({ 'src/a.ts': 'one\n' });
  const start = github.tipOf('main');
  const pull = github.open(SPEC);
  github.push({ 'src/a.ts': 'two\n' });
  await pull.check();

  const { repo } = github.state;
  const rewritten = repo.git('commit-tree', '-m', 'Start again', 'main^{tree}');
  repo.git('update-ref', 'refs/heads/main', rewritten);
  await github.run(pull.rewrite(() => repo.git('rebase', '--onto', 'main', start)));
  expect(pull.status.state).toBe('failure');

  github.push({ 'src/a.ts': 'one\n' });
  await pull.check();
  expect(pull.status.state).toBe('success');
  github.stop();
});

scenario("under Git 3.0's defaults, a build runs and gets LFS content if it is set", async () => {
  const github = await startGitHub({
    '.github/pre-gauntlet.yml': 'lfs: true\nbuild_command: [grep, content, big]',
    '.gitattributes': 'big filter=lfs\n',
    big: 'pointer',
    'src/a.ts': '',
  });
  const pull = github.open(SPEC);
  const filter = {
    GIT_CONFIG_COUNT: '1',
    GIT_CONFIG_KEY_0: 'filter.lfs.smudge',
    GIT_CONFIG_VALUE_0: 'if [ "$GIT_LFS_SKIP_SMUDGE" = 1 ]; then cat; else printf content; fi',
  };
  await pull.check({ env: { ...GIT_3, ...filter } });
  expect(pull.status.state).toBe('success');
  github.stop();
});
