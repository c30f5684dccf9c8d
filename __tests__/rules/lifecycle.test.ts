import { describe, expect, test } from '@jest/globals';
import { namedSpecs } from '../../src/spec/description.js';
import { collectOpenPlans } from '../../src/rules/lifecycle/open-plans.js';
import { createSpecReader } from '../../src/spec/reader.js';
import { check, checkRepo, settingsOf } from '../support/check.js';
import { createRepo } from '../support/repo.js';
import { repositoryOf } from '../support/repository.js';

const SPEC = 'docs/plans/cart.md';
const CART = 'export const cart = [];\n';
const code = {
  'src/cart.ts': CART,
  'src/tax.ts': 'tax',
  'src/old.ts': 'old',
  '.gitignore': '*.local.ts',
};
const TASKS = [
  'Modify `src/cart.ts`',
  'Create `src/limit.ts`',
  'Delete `src/old.ts`',
  'Update `src/tax.ts`',
  'Create `src/a.local.ts`',
];
const plan = (...done) => ({
  [SPEC]: TASKS.map((task, n) => `- [${done.includes(n) ? 'x' : ' '}] ${task}\n`).join(''),
});
const following = { request: { description: `Closes it.\r\nSpec: ${SPEC}` } };

/** The spec merges, base takes these commits, and then the branch starts. */
function implement(onBase, branch, options?) {
  const repo = createRepo(code);
  repo.commit(plan());
  for (const [files, message] of onBase) repo.commit(files, message);
  repo.branch('work').commit(branch);
  return checkRepo(repo, options);
}

describe('SPEC_OUTDATED', () => {
  const moved = [[{ 'src/tax.ts': 'vat' }, 'Rework tax']];

  test('names the commit that changed the file of an open task', async () => {
    const { of } = await implement(moved, { 'a.ts': '' }, following);
    expect(of('SPEC_OUTDATED')).toMatchObject([
      { severity: 'WARN', subject: 'src/tax.ts', location: { line: 4 } },
    ]);
    expect(of('SPEC_OUTDATED')[0].evidence_refs[0].excerpt).toContain('Rework tax');
  });

  test.each([
    ['ticking another box', moved, plan(0), undefined, ['WARN src/tax.ts']],
    ['a deleted file', [[{ 'src/tax.ts': null }]], {}, following, ['WARN src/tax.ts']],
    ['a branch that follows nothing', moved, { 'a.ts': '' }, undefined, []],
    ['ticking that very box', moved, plan(3), undefined, []],
    ['an earlier follower that ticked', [[{ 'src/tax.ts': 'vat', ...plan(0) }]], {}, following, []],
    [
      'an earlier follower that said so',
      [[{ 'src/tax.ts': 'vat' }, `Tax\n\nSpec: ${SPEC}`]],
      {},
      following,
      [],
    ],
  ])('%s', async (_name, onBase, branch, options, expected) => {
    expect((await implement(onBase, branch, options)).raised('SPEC_OUTDATED')).toEqual(expected);
  });

  test("a commit that cites one of the spec's tasks is its own work", async () => {
    const outdatedAfter = async (message) => {
      const repo = createRepo({ ...code, [SPEC]: '- [ ] T007 Update `src/tax.ts`' });
      repo.commit({ 'src/tax.ts': 'vat' }, message);
      repo.branch('work').commit({});
      return (await checkRepo(repo, following)).raised('SPEC_OUTDATED');
    };
    expect(await outdatedAfter('Add VAT (T007)')).toEqual([]);
    expect(await outdatedAfter('Add VAT (T008)')).toEqual(['WARN src/tax.ts']);
  });

  test.each([
    [4, ['WARN src/tax.ts']],
    [5, []],
  ])('a task that %i later ticks have passed over', async (count, expected) => {
    const repo = createRepo({
      ...code,
      [SPEC]: `- [ ] Update \`src/tax.ts\`\n${'- [x] Other\n'.repeat(count)}`,
    });
    repo.commit({ 'src/tax.ts': 'vat' });
    repo.branch('work').commit({});
    expect((await checkRepo(repo, following)).raised('SPEC_OUTDATED')).toEqual(expected);
  });

  test('planned_at reaches back before the merge', async () => {
    const repo = createRepo(code);
    const planned = repo.git('rev-parse', 'HEAD');
    repo.commit({ 'src/tax.ts': 'vat' });
    repo.commit({ [SPEC]: `---\nplanned_at: ${planned}\n---\n${plan()[SPEC]}` });
    repo.branch('work').commit({});
    expect((await checkRepo(repo, following)).raised('SPEC_OUTDATED')).toEqual(['WARN src/tax.ts']);
  });
});

describe('TASK_NOT_DONE', () => {
  const work = { 'src/cart.ts': 'new', 'src/limit.ts': 'new', 'src/old.ts': null };

  test.each([
    ['no work', [], plan(0, 1, 2), ['WARN src/cart.ts', 'WARN src/limit.ts', 'WARN src/old.ts']],
    ['work on the branch', [], { ...plan(0, 1, 2), ...work }, []],
    ['work already on base', [[work]], plan(0, 1, 2), []],
    ['a file that git ignores', [], plan(4), []],
    ['a box that base had ticked', [[plan(1)]], { ...plan(0, 1), 'src/cart.ts': 'new' }, []],
  ])('%s', async (_name, onBase, branch, expected) => {
    const { raised, concerns } = await implement(onBase, branch);
    expect(raised('TASK_NOT_DONE')).toEqual(expected);
    expect(concerns.filter(({ severity }) => severity === 'BLOCKER')).toEqual([]);
  });
});

test('a ticked task that describes what the product writes raises nothing', async () => {
  const task = (box) => ({ [SPEC]: `- [${box}] Generate \`.tool/commands/run.md\` during set-up` });
  const { raised } = await check({ base: { ...code, ...task(' ') }, branch: task('x') });
  expect(raised('TASK_NOT_DONE')).toEqual([]);
});

describe('SPEC_INVALIDATED', () => {
  const rename = { 'src/cart.ts': null, 'src/basket.ts': CART };
  const prose = { [SPEC]: 'Modify `src/cart.ts`.' };
  const inDays = (days) => ({ now: new Date(Date.now() + days * 86_400_000) });

  test('points at the line of the merged spec, with the new name', async () => {
    const { of } = await check({ base: { ...code, ...plan() }, branch: rename });
    expect(of('SPEC_INVALIDATED')).toMatchObject([
      {
        severity: 'WARN',
        subject: 'src/cart.ts',
        suggestion: 'src/basket.ts',
        location: { path: SPEC, line: 1 },
      },
    ]);
  });

  test.each([
    ['a deletion', plan(), { 'src/cart.ts': null }, 0, true],
    ['open boxes, however old', plan(), rename, 90, true],
    ['no boxes, 29 days on', prose, rename, 29, true],
    ['no boxes, 31 days on', prose, rename, 31, false],
    ['a ticked task', plan(0), rename, 0, false],
    ['a finished status', { [SPEC]: `Status: Done\n\n${plan()[SPEC]}` }, rename, 0, false],
    ['an archived spec', { 'openspec/changes/archive/a/tasks.md': plan()[SPEC] }, rename, 0, false],
    [
      'a design whose tasks are ticked',
      { 'openspec/changes/a/design.md': prose[SPEC], 'openspec/changes/a/tasks.md': '- [x] All' },
      rename,
      0,
      false,
    ],
    ['the deletion that the spec asks for', plan(), { 'src/old.ts': null }, 0, false],
    [
      'a branch that updates the spec too',
      prose,
      { ...rename, [SPEC]: 'Modify `src/basket.ts`.' },
      0,
      false,
    ],
  ])('%s', async (_name, specs, branch, days, isRaised) => {
    const { raised } = await check({ base: { ...code, ...specs }, branch, request: inDays(days) });
    expect(raised('SPEC_INVALIDATED')).toEqual(isRaised ? ['WARN src/cart.ts'] : []);
  });
});

test.each([
  ['no boxes, and the file was worked on', 'Modify `src/cart.ts`.', { 'src/cart.ts': 'done' }],
  [
    'no boxes, and its new file is there',
    'Modify `src/cart.ts`.\n\nCreate `src/new.ts`.',
    { 'src/new.ts': '' },
  ],
  [
    'empty boxes, and most files were worked on',
    '- [ ] Modify `src/cart.ts`\n- [ ] Modify `src/tax.ts`',
    { 'src/cart.ts': '1', 'src/tax.ts': '2' },
  ],
  [
    'notes below its ticked tasks',
    '- [x] Think\n\n## Notes\n\nModify `src/cart.ts`.\n\n## Review\n\n- [ ] Read it',
    {},
  ],
])('a spec that was carried out unmarked is not invalidated: %s', async (_name, text, work) => {
  const repo = createRepo({ ...code, [SPEC]: text });
  repo.commit(work);
  repo.branch('work').commit({ 'src/cart.ts': null });
  expect((await checkRepo(repo)).raised('SPEC_INVALIDATED')).toEqual([]);
});

test('OPEN_PR_OVERLAP links the other pull request, for source files that both plan to change', async () => {
  const repo = createRepo({ ...code, 'README.md': '' });
  const both = 'Modify `src/cart.ts`.\n\nUpdate `README.md`.\n\n';
  const head = repo.branch('other').commit({ 'docs/specs/b.md': `${both}See \`src/tax.ts\`.` });
  repo
    .switch('main')
    .branch('work')
    .commit({ 'docs/specs/a.md': `${both}Modify \`src/tax.ts\`.` });
  const sources = {
    repository: repositoryOf(repo),
    settings: await settingsOf(),
    base: { name: 'main', commit: repo.git('rev-parse', 'main') },
  };
  const url = 'https://example.test/pull/7';
  const openPlans = () =>
    collectOpenPlans({ ...sources, reader: createSpecReader(sources.settings) }, [
      { number: 7, url, head },
    ]);
  const { of } = await checkRepo(repo, { request: { openPlans } });
  expect(of('OPEN_PR_OVERLAP')).toMatchObject([
    { subject: 'src/cart.ts', message: expect.stringContaining(url) },
  ]);
});

test.each([
  ['spec: `docs/my plan.md`', ['docs/my plan.md']],
  ['**Spec:** [docs/a.md](https://example.test/a)', ['docs/a.md']],
  ['- Spec: ./docs\\a.md (part 2)', ['docs/a.md']],
  ['Spec: openspec/changes/cart/', ['openspec/changes/cart']],
  ['Spec: none\nThe Spec: docs/a.md\n<!-- \nSpec: docs/a.md -->', []],
])('the description %j names %j', (description, paths) => {
  expect(namedSpecs(description)).toEqual(paths);
});
