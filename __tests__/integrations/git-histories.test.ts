import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from '@jest/globals';
import { checkRepo } from '../support/check.js';
import { createRepo, Repo, temporaryFolder } from '../support/repo.js';

const DRIFT = 'GIT_AFFECTED_FILES_CHANGED';
const SPEC = { 'docs/specs/a.md': '# A\n\nModify `src/a.ts` and `src/b.ts`.\n' };
const lines = (first, last) => `${first}();\n\n\n\n\n\n${last}();\n`;
const START = { 'src/a.ts': lines('a', 'a'), 'src/b.ts': lines('b', 'b') };

async function drift(repo, request = {}) {
  return (await checkRepo(repo, { request })).raised(DRIFT);
}

describe('after a force push to base', () => {
  /** The spec was written after an edit of a.ts, and is blocked by an edit of b.ts. */
  async function blocked() {
    const repo = createRepo(START);
    const anchor = repo.commit({ 'src/a.ts': 'seen();\n' });
    repo.branch('work').commit(SPEC);
    repo.commitOn('main', { 'src/b.ts': 'unseen();\n' });
    return { repo, anchor, memo: (await checkRepo(repo)).memo };
  }

  function rewrite(repo, anchor, parents) {
    const copy = repo.git('commit-tree', ...parents, '-m', 'Reworded', `${anchor}^{tree}`);
    repo.git('branch', '--force', 'main', copy);
  }

  test.each([
    ['a reworded commit', ['-p', 'main~2']],
    ['a new root', []],
  ])('%s is no drift, and a real change still is', async (_name, parents) => {
    const { repo, anchor, memo } = await blocked();
    rewrite(repo, anchor, parents);
    repo.git('rebase', '--onto', 'main', anchor);
    expect(await drift(repo, { memo })).toEqual([]);
    expect(await drift(repo, { stage: 'delta', since: anchor })).toEqual([]);

    repo.commitOn('main', { 'src/b.ts': 'unseen();\n' });
    repo.git('rebase', 'main');
    expect(await drift(repo, { memo })).toEqual(['BLOCKER src/b.ts']);
  });

  test('a dropped commit that the branch still has is its own work', async () => {
    const { repo, memo } = await blocked();
    repo.git('branch', '--force', 'main', 'main~2');
    expect(await drift(repo, { memo })).toEqual([]);
  });

  test('an anchor that git no longer has gives way to the last edit', async () => {
    const { repo, memo } = await blocked();
    memo.anchors[0].commit = '1'.repeat(40);
    expect(await drift(repo, { memo })).toEqual(['BLOCKER src/b.ts']);
  });
});

describe('with two merge bases', () => {
  /** Main and the branch have each merged the other's commit. */
  function crissCross(onMain, onBranch) {
    const repo = createRepo(START).branch('work');
    const theirs = repo.commit(onBranch, 'On the branch');
    const ours = repo.commitOn('main', onMain, 'On main');
    repo.git('merge', '--no-edit', ours);
    repo.commit(SPEC);
    repo.switch('main').git('merge', '--no-edit', theirs);
    return repo.switch('work');
  }
  const apart = () => crissCross({ 'src/a.ts': 'main();\n' }, { 'src/b.ts': 'branch();\n' });

  test("what either has is neither drift nor the branch's change", async () => {
    const repo = apart();
    repo.commit({ 'src/a.ts': 'next();\n', 'src/b.ts': 'next();\n' });
    expect(await drift(repo)).toEqual([]);
    repo.git('reset', '--hard', 'HEAD~');
    const { change } = await checkRepo(repo);
    expect(change.position.branchChanges.map(({ path }) => path)).toEqual(Object.keys(SPEC));
  });

  test('undoing what either did is drift, also after a rebase', async () => {
    const repo = apart();
    repo.commitOn('main', START);
    const { raised, memo } = await checkRepo(repo);
    expect(raised(DRIFT)).toEqual(['BLOCKER src/a.ts', 'BLOCKER src/b.ts']);
    repo.git('rebase', 'main');
    expect(await drift(repo, { memo })).toEqual(raised(DRIFT));
  });

  test('a file that both edited drifts only when base edits it again', async () => {
    const repo = crissCross({ 'src/a.ts': lines('main', 'a') }, { 'src/a.ts': lines('a', 'own') });
    repo.commit({ 'src/a.ts': 'next();\n' });
    expect(await drift(repo)).toEqual([]);
    repo.commitOn('main', { 'src/a.ts': lines('main', 'later') });
    const settings = { drift_precision: 'file' };
    const [{ evidence_refs }] = (await checkRepo(repo, { settings })).of(DRIFT);
    expect(evidence_refs[1].excerpt.match(/^[-+]\w.*/gm)).toEqual(['-own();', '+later();']);
  });
});

test('a shallow clone is refused only if the last edit of the spec is out of sight', async () => {
  const origin = createRepo(START).branch('work');
  origin.commit(SPEC);
  origin.commitOn('main', { 'src/a.ts': 'unseen();\n' });
  origin.git('merge', '--no-edit', 'main');
  const cloned = (depth) => {
    const clone = new Repo(temporaryFolder());
    clone.git('clone', `--depth=${depth}`, '--no-single-branch', `file://${origin.dir}`, '.');
    clone.git('branch', 'main', 'origin/main');
    return clone;
  };
  await expect(drift(cloned(2))).rejects.toThrow('git fetch --unshallow');
  expect(await drift(cloned(3))).toEqual(['BLOCKER src/a.ts']);
  origin.commit({ 'docs/specs/a.md': '# A\n\nRework `src/a.ts`.\n' });
  expect(await drift(cloned(3))).toEqual([]);
});

test('an object that the clone lacks is an error only if the spec names its file', async () => {
  const repo = createRepo({ ...START, 'lib/big.ts': 'big();\n' }).branch('work');
  const id = repo.git('rev-parse', 'HEAD:lib/big.ts');
  const specs = ['src/a.ts', 'lib/big.ts'].map((path) =>
    repo.commit({ 'docs/specs/a.md': `Change \`sumUp()\` in \`${path}\`.` }),
  );
  rmSync(join(repo.dir, '.git/objects', id.slice(0, 2), id.slice(2)));
  await expect(checkRepo(repo)).rejects.toThrow('The clone lacks object');
  repo.git('update-ref', 'HEAD', specs[0]);
  expect((await checkRepo(repo)).all).toEqual(['WARN SYMBOL_MISSING sumUp()']);
});
