import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from '@jest/globals';
import { runCli } from '../support/cli.js';
import { createRepo, Repo, temporaryFolder } from '../support/repo.js';

const SETTINGS = '.github/pre-gauntlet.yml';
const TEXT = '# Login\n\nModify `src/auth.ts`.\n';
const EXPLICIT = { GIT_CONFIG_PARAMETERS: "'safe.bareRepository=explicit'" };

/** On the branch `work`, whose spec is blocked by drift. */
function drifted({ base = {}, spec = 'docs/specs/login.md', repo = createRepo() } = {}) {
  repo.commit({ 'src/auth.ts': 'one\n', ...base });
  repo.branch('work').commit({ [spec]: TEXT });
  repo.commitOn('main', { 'src/auth.ts': 'two\n' });
  return repo;
}

function cloneOf(repo, ...flags) {
  const clone = new Repo(temporaryFolder());
  clone.git('clone', ...flags, `file://${repo.dir}`, '.');
  return clone;
}

const codeOf = async (...call: Parameters<typeof runCli>) => (await runCli(...call)).code;

describe('base', () => {
  test('is the branch, not a tag of the same name', async () => {
    const repo = drifted();
    repo.git('tag', 'main');
    repo.git('tag', 'work', 'heads/main');
    const { code, report } = await runCli(repo.dir);
    expect([code, report.git_position.current_branch]).toEqual([2, 'work']);
    expect(await codeOf(repo.dir, ['--base', 'main', '--head', 'work'])).toBe(2);
  });

  test('is not the branch itself, though origin/HEAD says so', async () => {
    const origin = drifted();
    const clone = cloneOf(origin);
    expect(await codeOf(clone.dir)).toBe(2);
    clone.git('switch', '--detach');
    expect(await codeOf(clone.dir)).toBe(2);
    expect(await codeOf(cloneOf(origin, '--single-branch').dir)).toBe(5);
  });

  test.each([
    ['develop', 'master'],
    ['live', 'other'],
  ])('is the default branch %s, beside %s', async (name, other) => {
    const origin = drifted();
    origin.git('branch', '--move', 'main', other);
    origin.git('branch', '--move', name);
    const { code, report } = await runCli(cloneOf(origin).dir);
    expect([code, report.git_position.base_branch]).toEqual([0, `origin/${name}`]);
  });
});

test('a sparse checkout has the settings that it leaves out', async () => {
  const repo = drifted({ base: { [SETTINGS]: 'specs: [notes]' }, spec: 'notes/login.md' });
  repo.git('sparse-checkout', 'set', 'notes');
  expect(await codeOf(repo.dir)).toBe(2);
  repo.git('sparse-checkout', 'add', '.github');
  expect(await codeOf(repo.write({ [SETTINGS]: null }).dir)).toBe(0);
});

describe("with a hook's variables", () => {
  function inWorktree(base = {}) {
    const [repo, linked] = [drifted({ base }).switch('main'), new Repo(temporaryFolder())];
    repo.git('worktree', 'add', linked.dir, 'work');
    const GIT_DIR = linked.git('rev-parse', '--absolute-git-dir');
    return { dir: linked.dir, env: { GIT_DIR, GIT_INDEX_FILE: join(GIT_DIR, 'index') } };
  }

  test('a change of folder hides nothing', async () => {
    const { dir, env } = inWorktree();
    expect(await codeOf(join(dir, 'src'), [], env)).toBe(2);
    expect(await codeOf(temporaryFolder(), [], env)).toBe(4);
    expect(await codeOf(temporaryFolder(), ['--head', 'work'], env)).toBe(2);
  });

  test('a build that clones leaves the index alone', async () => {
    const build_command = ['git', 'clone', createRepo({ other: '' }).dir, temporaryFolder()];
    const { dir, env } = inWorktree({ [SETTINGS]: JSON.stringify({ build_command }) });
    const index = readFileSync(env.GIT_INDEX_FILE);
    expect((await runCli(dir, [], env)).report.system_state.build_status).toBe('PASS');
    expect(readFileSync(env.GIT_INDEX_FILE)).toEqual(index);
  });
});

test("a SHA-256 repository is checked under Git 3.0's defaults", async () => {
  const repo = new Repo(temporaryFolder());
  repo.git('init', '--initial-branch=main', '--object-format=sha256');
  expect(await codeOf(drifted({ repo }).dir, [], EXPLICIT)).toBe(2);
  const { dir } = cloneOf(repo, '--bare');
  expect((await runCli(dir, ['--head', 'work'], EXPLICIT)).stderr).toContain('with GIT_DIR set');
  expect(await codeOf(dir, ['--head', 'work'], { ...EXPLICIT, GIT_DIR: '.' })).toBe(2);
});

describe('the working tree', () => {
  test('gives the text of a new file that is edited after `git add`, beside a deleted one', async () => {
    const repo = createRepo({ 'src/auth.ts': 'one\n', 'src/old.ts': 'old\n' }).branch('work');
    repo.write({ 'docs/specs/login.md': TEXT, 'src/old.ts': null }).git('add', '--all');
    repo.write({ 'docs/specs/login.md': TEXT.replace('auth', 'gone') });
    const { code, stdout } = await runCli(repo.dir);
    expect([code, stdout]).toEqual([2, expect.stringContaining('`src/gone.ts` does not exist')]);
  });

  test('is not clean while a submodule has an untracked file', async () => {
    const repo = createRepo({ 'src/auth.ts': 'one\n' });
    const library = createRepo({ 'index.ts': '' });
    repo.git('-c', 'protocol.file.allow=always', 'submodule', 'add', library.dir, 'library');
    repo.save({}).branch('work').save({ 'docs/specs/login.md': TEXT });
    const { report } = await runCli(repo.write({ 'library/new.ts': '' }).dir);
    expect(report.git_position.working_tree_clean).toBe(false);
  });
});
