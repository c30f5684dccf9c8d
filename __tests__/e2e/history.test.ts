import { describe, expect, test } from '@jest/globals';
import { runCli } from '../support/cli.js';
import { createRepo, temporaryFolder } from '../support/repo.js';
import { BAD_SPEC, cart, GOOD_SPEC, SETTINGS, SPEC, specOf } from '../support/shop.js';

const sources = (version, ...names) =>
  Object.fromEntries(
    names.map((name) => [`src/${name}.ts`, `export const ${name} = ${version};\n`]),
  );
const edits = (...names) => names.map((name) => `Modify \`src/${name}.ts\``);
const json = async (repo, ...args) => {
  const run = await runCli(repo.dir, [...args, '--format', 'json']);
  return { ...JSON.parse(run.stdout), code: run.code, stderr: run.stderr };
};

describe('audit', () => {
  test('lists the unfinished specs that have rotted, worst first', async () => {
    const repo = createRepo({
      ...sources(1, 'a', 'b', 'c', 'd', 'e'),
      [SETTINGS]: 'build_command: [no-such-program]',
    });
    repo.date = '2020-01-01T00:00:00Z';
    const gone = edits('a');
    repo.commit({
      'docs/specs/begun.md': `${specOf(...gone)}- [x] ${edits('c')}\n- [x] ${edits('d')}\n`,
      'docs/specs/worst.md': specOf(...edits('a', 'b')),
      'docs/specs/one-edit.md': specOf(...edits('a', 'c')),
      'docs/specs/old-untouched.md': gone.join(),
      'docs/specs/sound.md': specOf(...edits('e')),
      'docs/specs/status.md': `Status: done\n\n${specOf(...gone)}`,
      'docs/specs/ticked.md': `- [x] ${gone}`,
      'docs/specs/draft.md': specOf(...edits('a', 'c', 'd')),
      'docs/specs/old-begun.md': edits('a', 'c', 'e').join('\n\n'),
      'docs/specs/binary.md': '\0',
    });
    repo.commit({ ...sources(2, 'c', 'd'), 'src/b.ts': null });
    repo.git('mv', 'src/a.ts', 'src/z.ts');
    repo.git('mv', 'docs/specs/draft.md', 'docs/specs/moved.md');
    repo.commit({});

    const audit = await json(repo, 'audit');
    expect(audit.specs.map(({ path, blockers }) => `${blockers} ${path.slice(11)}`)).toEqual([
      '2 worst.md',
      ...['1 begun.md', '1 binary.md', '1 old-untouched.md', '1 one-edit.md'],
    ]);
    expect(audit).toMatchObject({
      code: 0,
      counts: { rotten: 5, checked: 6, finished: 2, unmarked: 2 },
      stderr: 'Auditing: 0 of 10 specs\nAuditing: 10 of 10 specs\n',
    });
    const { code, stdout } = await runCli(repo.dir, ['audit', '--all', '--strict']);
    expect(code).toBe(2);
    expect(stdout).toMatch(
      /^Blockers.*\n +2 +0 {2}2020-01-01 {2}docs\/specs\/worst.md\n[^]*`src\/z.ts`[^]*7 of 8/,
    );
  });

  test.each([0, 60])(
    'lets a spec excuse only a file that is still to come, with %i finished specs between',
    async (finished) => {
      const between = Array.from({ length: finished }, (_, n) => [
        `docs/specs/m${n}.md`,
        `- [x] ${edits('a')}`,
      ]);
      const repo = createRepo(sources(1, 'a', 'deleted'));
      repo.commit({ 'src/deleted.ts': null });
      repo.commit({
        'docs/specs/a-old.md': specOf('Create `src/deleted.ts`'),
        'docs/specs/b-first.md': specOf('Create `src/coming.ts`'),
        ...Object.fromEntries(between),
        'docs/specs/y-rotten.md': specOf(...edits('deleted')),
        'docs/specs/z-second.md': specOf(...edits('coming')),
      });
      const { specs, counts } = await json(repo, 'audit');
      expect(specs).toMatchObject([{ path: 'docs/specs/y-rotten.md', blockers: 1 }]);
      expect(counts).toMatchObject({ checked: 4, finished });
    },
  );

  test('says in every format that a clone is shallow', async () => {
    const repo = createRepo(cart(1));
    repo.commit(BAD_SPEC);
    const dir = temporaryFolder();
    repo.git('clone', '--quiet', '--depth=1', `file://${repo.dir}`, dir);
    for (const format of ['text', 'markdown', 'json', 'sarif']) {
      const { stdout, stderr } = await runCli(dir, ['audit', '--format', format]);
      expect(stdout + stderr).toMatch(/This clone is shallow.*git fetch --unshallow/);
    }
    expect([await json({ dir }, 'audit'), await json(repo, 'audit')]).toMatchObject([
      { shallow: true },
      { shallow: false },
    ]);
  });

  test('says why it checked no spec', async () => {
    const repo = createRepo({
      [SETTINGS]: 'doc_type_rules: { tech: { enabled: false } }',
      'openspec/changes/archive/2020-01-01-tax/tasks.md': BAD_SPEC[SPEC],
      ...BAD_SPEC,
    });
    expect((await runCli(repo.dir, ['audit'])).stdout).toMatch(
      /^No spec was checked at \w+\. Left out 1 in an archive\. Left out 1 whose type .* disables\.$/m,
    );
  });

  test('reads more specs than a pull request may have', async () => {
    const names = Array.from({ length: 501 }, (_, n) => `docs/specs/${n}.md`);
    const repo = createRepo({
      ...cart(1),
      ...Object.fromEntries(names.map((it) => [it, BAD_SPEC[SPEC]])),
    });
    const { stdout } = await runCli(repo.dir, ['audit', '--format', 'sarif']);
    expect(JSON.parse(stdout).runs[0].results).toHaveLength(501);
  });
});

describe('replay', () => {
  test('checks merges and squashes against their real bases', async () => {
    const repo = createRepo({ ...cart(1), [SETTINGS]: 'build_command: [no-such-program]' });
    const driftedBranch = (name, rate) => {
      repo.branch(name).commit({ [`docs/specs/${name}.md`]: GOOD_SPEC[SPEC] });
      repo.switch('main').commit(cart(rate));
    };
    repo.commit(BAD_SPEC, 'Too old (#1)');
    driftedBranch('merged', 2);
    repo.git('merge', 'merged', '-m', 'Merge pull request #2 from a/merged\n\nPlan it');
    driftedBranch('fetched', 3);
    repo.git('merge', '--squash', 'fetched');
    repo.commit({}, 'Fetched (#3)');
    repo.git('update-ref', 'refs/pull/3/head', 'fetched');
    repo.git('update-ref', 'refs/pull/4/head', 'fetched');
    // Someone's `git pull` puts base's own history on the second parent.
    repo.branch('remote').commit({ 'docs/specs/b.md': BAD_SPEC[SPEC] }, 'Squashed (#4)');
    repo.switch('main').commit({ 'notes.txt': '' });
    repo.git('merge', 'remote', '-m', "Merge branch 'main' of example.test:shop");

    const replay = await json(repo, 'replay', '--last', '3');
    const drift = [{ rule: 'GIT_AFFECTED_FILES_CHANGED' }];
    expect(replay).toMatchObject({
      code: 0,
      counts: { replayed: 3, with_specs: 3, blocked: 3, failed: 0 },
      rules: [
        { ...drift[0], blocked: 2 },
        { rule: 'FILE_MISSING', blocked: 1 },
      ],
      pull_requests: [
        { number: 4, has_branch: false, concerns: [{ rule: 'FILE_MISSING' }] },
        { number: 3, has_branch: true, concerns: drift },
        { number: 2, title: 'Plan it', concerns: drift },
      ],
    });
  });

  test('takes rebased commits among squashes, and says what it leaves out', async () => {
    const repo = createRepo(cart(1));
    repo.commit({ 'docs/specs/old.md': BAD_SPEC[SPEC] }, 'Rebased earlier');
    repo.commit(cart(2), 'Squashed (#1)');
    repo.commit(BAD_SPEC, 'Rebased later');
    repo.commit(cart(3), 'Raise the rate');
    expect(await json(repo, 'replay')).toMatchObject({
      counts: { replayed: 3, blocked: 2, left_out: 1 },
      pull_requests: [{ title: 'Rebased later' }, { number: 1 }, { title: 'Rebased earlier' }],
    });
    expect((await runCli(repo.dir, ['replay', '--last', '1'])).stdout).toMatch(
      /blocked 1 of the last 1 pull request.*\n1 commit with a spec.*\nLeft out 1 rebased or pushed commit/,
    );
  });

  test('shows the warnings that it counts', async () => {
    const repo = createRepo({ ...cart(1), [SETTINGS]: 'severity: { FILE_MISSING: WARN }' });
    repo.commit(BAD_SPEC, 'Plan it (#1)');
    expect((await runCli(repo.dir, ['replay'])).stdout).toMatch(
      /^#1 Plan it[^]*`src\/pricing\/rules.ts` does not exist[^]* 0 +1 +FILE_MISSING/,
    );
  });

  test('takes commits where history marks no pull request, with the settings on disk', async () => {
    const repo = createRepo(cart(1));
    repo.commit({ 'ideas/a.md': BAD_SPEC[SPEC] }, 'Plan it');
    repo.commit(cart(2));
    repo.write({ [SETTINGS]: 'specs: [ideas/*.md]' });
    expect((await runCli(repo.dir, ['replay'])).stdout).toMatch(
      /^\w{7} Plan it[^]*FILE_MISSING[^]*blocked 1 of the last 2 commits on main/,
    );
  });
});
