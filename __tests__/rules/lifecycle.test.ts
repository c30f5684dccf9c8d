import { describe, expect, test } from '@jest/globals';
import { namedSpecs } from '../../src/spec/description.js';
import { collectOpenPlans } from '../../src/facts/open-plans.js';
import { createSpecReader } from '../../src/spec/reader.js';
import { checkFiles, checkRepo, settingsOf } from '../support/check.js';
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
function implement(spec, onBase, branch, options?) {
  const commits = [code, typeof spec === 'string' ? { [SPEC]: spec } : spec, ...onBase];
  return checkFiles({ earlier: commits.slice(0, -1), base: commits.at(-1), branch, ...options });
}

describe('SPEC_OUTDATED', () => {
  const vat = { 'src/tax.ts': 'vat' };
  const TAX = 'Update `src/tax.ts`';

  test.each([
    ['ticking another box', [vat], plan(0), undefined, true],
    ['a branch that follows nothing', [vat], { 'a.ts': '' }, undefined, false],
    ['ticking that very box', [vat], plan(3), undefined, false],
    ['a new file of an open task', [{ 'src/limit.ts': '' }], {}, following, false],
  ])('%s', async (_name, onBase, branch, options, isRaised) => {
    const { raised } = await implement(plan(), onBase, branch, options);
    expect(raised('SPEC_OUTDATED')).toEqual(isRaised ? ['INFO src/tax.ts'] : []);
  });

  test.each([
    ['a finished status', `Status: Done\n\n- [ ] ${TAX}`, false],
    ["a mention in a task's own line", '- [ ] Round as `src/tax.ts` does', true],
    ['a path below that line', '- [ ] Round\n  - Add a rate to `src/tax.ts`', true],
    ['files above an open box', `- [x] One\n\n## Two\n\n${TAX}.\n\n- [ ] Do it`, true],
    ['files above a ticked box', `## One\n\n${TAX}.\n\n- [x] Do it\n- [ ] Review`, false],
  ])('%s', async (_name, text, isRaised) => {
    const { raised } = await implement(text, [vat], {}, following);
    expect(raised('SPEC_OUTDATED')).toEqual(isRaised ? ['INFO src/tax.ts'] : []);
  });

  test('a deleted file is a warning', async () => {
    const { raised } = await implement(plan(), [{ 'src/tax.ts': null }], {}, following);
    expect(raised('SPEC_OUTDATED')).toEqual(['WARN src/tax.ts']);
  });

  test('an edit of prose is no news, and its deletion a note', async () => {
    const spec = { [SPEC]: '- [ ] Update `docs/a.md`', 'docs/a.md': '' };
    const { raised } = await implement(spec, [{ 'docs/a.md': 'new' }], {}, following);
    expect(raised('SPEC_OUTDATED')).toEqual([]);
    const deleted = await implement(spec, [{ 'docs/a.md': null }], {}, following);
    expect(deleted.raised('SPEC_OUTDATED')).toEqual(['INFO docs/a.md']);
  });

  describe('counts from planned_at, and leaves out commits that follow the spec', () => {
    const path = 'specs/006-tax/tasks.md';
    test.each([
      ['Add VAT', ' ', true],
      [`Add VAT\n\nSpec: ${path}`, ' ', false],
      ['Add VAT and tick', 'x', false],
    ])('%j', async (message, box, isRaised) => {
      const repo = createRepo(code);
      const header = `---\nplanned_at: ${repo.git('rev-parse', 'HEAD')}\n---\n`;
      const spec = (box, more = '') => ({
        [path]: `${header}- [${box}] Think\n- [ ] T007 ${TAX}\n${more}`,
      });
      repo.commit(spec(' '));
      repo.commit({ ...vat, ...spec(box) }, message);
      repo.commit(spec(box, '- [ ] Review'));
      repo.branch('work');
      const { of } = await checkRepo(repo, { request: { description: `Spec: ${path}` } });
      const named = of('SPEC_OUTDATED').map(({ evidence_refs }) => evidence_refs[0].excerpt);
      expect(named).toEqual(isRaised ? [expect.stringContaining(message)] : []);
    });
  });
});

describe('TASK_NOT_DONE', () => {
  const work = { 'src/cart.ts': 'new', 'src/limit.ts': 'new', 'src/old.ts': null };

  test.each([
    ['no work', [], plan(0, 1, 2), ['WARN src/cart.ts', 'WARN src/limit.ts', 'WARN src/old.ts']],
    ['work on the branch', [], { ...plan(0, 1, 2), ...work }, []],
    ['work already on base', [work], plan(0, 1, 2), []],
    ['a file that git ignores', [], plan(4), []],
    ['a box that base had ticked', [plan(1)], { ...plan(0, 1), 'src/cart.ts': 'new' }, []],
    ['a file to modify that a later task removed', [], { ...plan(0), 'src/cart.ts': null }, []],
  ])('%s', async (_name, onBase, branch, expected) => {
    expect((await implement(plan(), onBase, branch)).all).toEqual(
      expected.map((text) => text.replace(' ', ' TASK_NOT_DONE ')),
    );
  });

  test.each([
    ['Generate `.tool/commands/run.md` during set-up', {}, []],
    ['Add a rate to `src/tax.ts`', {}, ['WARN src/tax.ts']],
    ['Add a rate to `src/tax.ts` and `src/cart.ts`', { 'src/cart.ts': 'new' }, []],
  ])('%s', async (task, work, expected) => {
    const { raised } = await implement(`- [ ] ${task}`, [], { [SPEC]: `- [x] ${task}`, ...work });
    expect(raised('TASK_NOT_DONE')).toEqual(expected);
  });
});

describe('SPEC_INVALIDATED', () => {
  const rename = { 'src/cart.ts': null, 'src/basket.ts': CART };
  const MODIFY = 'Modify `src/cart.ts`.\n\n';
  const THREE = `${MODIFY}Modify \`src/tax.ts\`.\n\nModify \`src/old.ts\`.\n\n`;
  const BOXES = THREE.replaceAll('Modify', '- [ ] Modify');
  const LIST = '## Files\n\n- `src/cart.ts`\n\n';
  const two = { 'src/tax.ts': '1', 'src/old.ts': '2' };
  const change = (design, tasks) => ({
    'openspec/changes/a/design.md': design,
    'openspec/changes/a/tasks.md': tasks,
  });

  test('points at the line of the merged spec, with the new name', async () => {
    expect((await implement(plan(), [], rename)).of('SPEC_INVALIDATED')).toMatchObject([
      { subject: 'src/cart.ts', suggestion: 'src/basket.ts', location: { path: SPEC, line: 1 } },
    ]);
  });

  test.each([
    ['a ticked task', plan(0), {}, false],
    ['a finished status', `Status: Done\n\n${MODIFY}`, {}, false],
    ['a design whose tasks are open', change(MODIFY, '- [x] One\n- [ ] Two'), {}, true],
    ['a design whose tasks are ticked', change(MODIFY, '- [x] All'), {}, false],
    ['a design whose feature is done', change(MODIFY, 'Status: Done'), {}, false],
    ['a file that it modifies and then deletes', `${MODIFY}Delete \`src/cart.ts\`.`, {}, false],
    ['a list of files', LIST, {}, true],
    ['a list of files, some to delete', `${LIST}## Then\n\nDelete \`src/old.ts\`.`, {}, false],
    ['an order beside a deletion', `${MODIFY}Delete \`src/old.ts\`.`, {}, true],
    ['no boxes, and another file was worked on', THREE, { 'src/tax.ts': '1' }, true],
    ['no boxes, and this file was', THREE, { 'src/cart.ts': 'done' }, false],
    ['no boxes, and most files were', THREE, two, false],
    [
      'no boxes, and its new file is there',
      `${THREE}Create \`src/a.ts\`.`,
      { 'src/a.ts': '' },
      false,
    ],
    ['empty boxes, and most files were worked on', BOXES, two, false],
    ['an empty box, and one file was', `- [ ] ${MODIFY}`, { 'src/cart.ts': 'other' }, false],
    [
      'a design whose edit has happened, while a task is open',
      change(THREE, '- [x] One\n- [ ] Two'),
      { 'src/cart.ts': 'done' },
      false,
    ],
    [
      'empty boxes, and base has its new file',
      { [SPEC]: '- [ ] Modify `src/cart.ts`\n- [ ] Create `src/tax.ts`' },
      {},
      false,
    ],
    ['boxes that are kept', `${BOXES}- [x] Think`, two, true],
    [
      'notes below a ticked task',
      `- [x] Do\n\n## Notes\n\n${MODIFY}## End\n\n- [ ] Read`,
      {},
      false,
    ],
    [
      'a comment in a fence',
      `- [x] Do\n\n## Two\n\n${MODIFY}~~~sh\n# test\n~~~\n\n- [ ] Do`,
      {},
      true,
    ],
  ])('%s', async (_name, spec, work, isRaised) => {
    const { raised } = await implement(spec, [work], { 'src/cart.ts': null });
    expect(raised('SPEC_INVALIDATED')).toEqual(isRaised ? ['WARN src/cart.ts'] : []);
  });

  test.each([
    ['open boxes, however old', plan(), 90, 1],
    ['no boxes, 29 days on', MODIFY, 29, 1],
    ['no boxes, 31 days on', MODIFY, 31, 0],
  ])('%s', async (_name, spec, days, count) => {
    const request = { now: new Date(Date.now() + days * 86_400_000) };
    expect((await implement(spec, [], rename, { request })).of('SPEC_INVALIDATED')).toHaveLength(
      count,
    );
  });

  test.each([
    [['openspec/changes/a/tasks.md'], 1],
    [['openspec/changes/archive/a/tasks.md'], 0],
    [['quick/PLAN.md'], 1],
    [['quick/PLAN.md', 'quick/SUMMARY.md'], 0],
  ])('among all Markdown files, %j', async ([path, summary = 'a.txt'], count) => {
    const settings = { specs: ['**/*.md'] };
    const { of } = await implement({ [path]: BOXES, [summary]: '' }, [], rename, { settings });
    expect(of('SPEC_INVALIDATED')).toHaveLength(count);
  });

  test('a branch that updates the spec too', async () => {
    const { of } = await implement(MODIFY, [], { ...rename, [SPEC]: 'Modify `src/basket.ts`.' });
    expect(of('SPEC_INVALIDATED')).toEqual([]);
  });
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
