import { describe, expect, test } from '@jest/globals';
import { checkFiles } from '../support/check.js';
import type { Files } from '../support/repo.js';

const PLAN = 'docs/plans/2026-05-01-tax.md';
const TASKS = 'specs/002-tax/tasks.md';
const BASE = {
  'package.json': '{}',
  'src/cart.ts': 'export const cart = [];\n',
  'src/rates.ts': 'export const vat = 20;\n',
  'tools/build.mjs': 'export {};\n',
};

function run(branch: string | Files, base: Files = {}) {
  const files = typeof branch === 'string' ? { [PLAN]: branch } : branch;
  return checkFiles({ base: { ...BASE, ...base }, branch: files });
}

const all = async (branch: string | Files, base?: Files) => (await run(branch, base)).all;
const tasks = (...bodies: string[]) =>
  bodies.map((body, index) => `### Task ${index + 1}: Step\n\n${body}\n`).join('\n');
const boxes = (...lines: string[]) => lines.map((line) => `- [ ] ${line}\n`).join('');
const code = (text: string) => `\n\n\`\`\`ts\n${text}\n\`\`\``;
const create = (path: string, text: string) => `- Create: \`${path}\`${code(text)}`;
const TAX = create('src/tax.ts', 'export function taxOf() {}');

function gsd(number: number, front: string, ...bodies: string[]) {
  const tags = bodies.map(
    (body, index) => `<task type="auto">\n<name>Task ${index + 1}: Step</name>\n${body}\n</task>`,
  );
  const text = `---\nphase: 02-tax\nplan: 0${number}\n${front}\n---\n\n${tags.join('\n')}\n`;
  return { [`.planning/phases/02-tax/02-0${number}-PLAN.md`]: text };
}

describe('a file that a later task creates', () => {
  test.each([
    [`- Modify: \`src/tax.ts\`${code('export const zero = 0;')}`, 'FILE_MISSING src/tax.ts'],
    ['Run: `node src/tax.ts`', 'COMMAND_CANNOT_RUN src/tax.ts'],
    [create('src/bill.ts', "import { taxOf } from './tax';"), 'IMPORT_MISSING ./tax'],
  ])('is not there for %j', async (step, raised) => {
    const early = await run(tasks(step, TAX));
    expect(early.all).toEqual([`WARN ${raised}`]);
    expect(early.concerns[0].title).toBe('`src/tax.ts` is created after this step');
    expect(await all(tasks(TAX, step))).toEqual([]);
  });

  test('counts in boxes and in GSD tasks, and an overview does not excuse it', async () => {
    const list = boxes('T001 Modify `src/tax.ts`', 'T002 Create `src/tax.ts`');
    const plan = gsd(
      1,
      'files_modified: [src/tax.ts]',
      '<read_first>src/tax.ts</read_first>',
      '<action>Create `src/tax.ts`.</action>',
    );
    const overview = { 'specs/002-tax/plan.md': 'Create `src/tax.ts`.' };
    expect(await all({ [TASKS]: list, ...overview })).toEqual(['WARN FILE_MISSING src/tax.ts']);
    expect(await all(plan)).toEqual(['WARN FILE_MISSING src/tax.ts']);
  });

  test.each([
    ['a test imports it', tasks(create('src/tax.test.ts', "import { taxOf } from './tax';"), TAX)],
    ['the task knows', tasks('Run: `node src/tax.ts`\n\nIt fails until Task 2.', TAX)],
    ['it is only pointed to', tasks('See `src/tax.ts`.', TAX)],
    [
      'an earlier task may make it',
      tasks('Add a stub to `src/tax.ts`.', 'Run: `node src/tax.ts`', TAX),
    ],
    ['the parts have no numbers', `### Expiry\n\n- Modify: \`src/tax.ts\`\n\n### Tax\n\n${TAX}`],
    [
      'another plan makes it',
      { [PLAN]: tasks('- Modify: `src/tax.ts`', TAX), 'docs/plans/first.md': TAX },
    ],
  ])('is no fault if %s', async (_, branch) => {
    expect(await all(branch)).toEqual([]);
  });
});

describe('a file that another plan of the phase creates', () => {
  const reader = (front: string) => gsd(2, front, '<read_first>src/tax.ts</read_first>');
  const creator = (wave: number) =>
    gsd(1, `wave: ${wave}`, '<action>Create `src/tax.ts`.</action>');

  test.each([
    ['wave: 1', 1, ['WARN PLAN_DEPENDENCY src/tax.ts']],
    ['wave: 1', 2, ['WARN PLAN_DEPENDENCY src/tax.ts']],
    ['wave: 2', 1, []],
  ])('with %j, and made in wave %d', async (front, wave, raised) => {
    expect(await all({ ...creator(wave), ...reader(front) })).toEqual(raised);
  });

  test('may come from an earlier plan too', async () => {
    const earlier = gsd(3, 'wave: 1\nfiles_modified: [src/tax.ts]');
    expect(await all({ ...creator(2), ...reader('wave: 2'), ...earlier })).toEqual([]);
  });
});

describe('a name from a file that the spec writes', () => {
  const BILL = create('src/bill.ts', "import { taxFor } from './tax';");

  test('must be in its code', async () => {
    const { all: raised, concerns } = await run(tasks(TAX, BILL));
    expect(raised).toEqual(['WARN IMPORT_MISSING taxFor']);
    expect(concerns[0].message).toContain('creates with `taxOf`');
  });

  test.each([
    [create('src/tax.ts', 'export function taxOf() {}\n// ... and the others')],
    [create('src/tax.ts', "export function taxOf() {}\nexport * from './rates';")],
    ['- Create: `src/tax.ts`'],
    [`${TAX}\n\nAlso export \`taxFor\` there.`],
  ])('may be left out of %j', async (first) => {
    expect(await all(tasks(first, BILL))).toEqual([]);
  });
});

describe('a deleted file', () => {
  const importer = { 'src/till.ts': "import { vat } from './rates';\n" };
  const DELETE = '- Delete: `src/rates.ts`\n';

  test('must not stay imported', async () => {
    const { all: raised, concerns } = await run(DELETE, importer);
    expect(raised).toEqual(['WARN IMPORT_MISSING src/rates.ts']);
    expect(concerns[0].message).toContain('`src/till.ts`');
  });

  test.each([
    ['- Modify: `src/till.ts`'],
    ['- Delete: `src/till.ts`'],
    ['- Update all of its imports'],
    ['- Create: `src/rates/index.ts`'],
  ])('is no fault with %j', async (step) => {
    expect(await all(DELETE + step, importer)).toEqual([]);
  });

  test('is not its namesake', async () => {
    const other = { 'lib/till.ts': importer['src/till.ts'], 'lib/rates.ts': '' };
    expect(await all(DELETE, other)).toEqual([]);
  });
});

describe('the numbers of tasks', () => {
  test.each([
    [
      boxes('T001 A (depends on T003)', 'T002 B (depends on T001)', 'T003 C, blocked by T002'),
      'T001',
    ],
    [tasks('**Depends on:** Task 2', '**Dependencies**: Task 1'), 'Task 1'],
    [boxes('T001 A', 'T002 B', 'T002 C'), 'T002'],
  ])('%j cannot be followed', async (text, subject) => {
    expect(await all({ [TASKS]: text })).toEqual([`WARN PLAN_DEPENDENCY ${subject}`]);
  });

  test.each([
    [boxes('T001 A (T002 depends on T001)', 'T002 B (depends on T001)')],
    [boxes('T001 A', 'T002 B (depends on T001-T002)')],
    [boxes('1.1 A', '2. B\n  - _Depends:_ 1.1')],
    [boxes('T001 A', 'T002 B', 'T001 is done', 'T002 is done')],
    [boxes('T001 A', 'T002a B', 'T002b C')],
    [`## T001 A\n\n## T002 B\n\n## Review\n\n${boxes('T002 has passed')}`],
  ])('%j can', async (text) => {
    expect((await run({ [TASKS]: text })).raised('PLAN_DEPENDENCY')).toEqual([]);
  });

  test('a number that only counts is a note', async () => {
    const { raised } = await run(boxes('1.1 A', '1.2 B', '1.2 C'));
    expect(raised('PLAN_DEPENDENCY')).toEqual(['INFO 1.2']);
  });
});

describe('requirements', () => {
  const spec = { 'specs/002-tax/spec.md': '- **FR-001**: Tax it.\n- **FR-002**: Round it.\n' };
  const planning = (plans: string) => ({
    '.planning/ROADMAP.md': `### Phase 2: Tax\n**Requirements**: [TAX-01, TAX-02]\n**Plans:** ${plans}\n`,
  });
  const taking = (ids: string, body = '') => gsd(1, `requirements: [${ids}]`, body);

  test.each([
    ['(FR-002, FR-009)', ['WARN REQUIREMENT_UNMATCHED FR-009']],
    ['(FR-2, FR-001a, SHA-256)', []],
    ['as FR-009 of feature 001 says', []],
  ])('a task that cites %s', async (cited, raised) => {
    expect(await all({ [TASKS]: boxes(`T001 Round it ${cited}`) }, spec)).toEqual(raised);
  });

  test("Kiro's are numbered under their headings", async () => {
    const base = { '.kiro/specs/tax/requirements.md': '### Requirement 1\n\n1. Tax\n1. Round\n' };
    const list = boxes('1. Tax it\n  - _Requirements: 1.2, 1.3_');
    expect(await all({ '.kiro/specs/tax/tasks.md': list }, base)).toEqual([
      'WARN REQUIREMENT_UNMATCHED 1.3',
    ]);
  });

  test("a GSD plan's are the project's", async () => {
    const base = { '.planning/REQUIREMENTS.md': '- [ ] **TAX-01**: A\n- [x] **TAX-02**: B\n' };
    expect(await all(taking('TAX-02, TAX-05'), base)).toEqual([
      'WARN REQUIREMENT_UNMATCHED TAX-05',
    ]);
  });

  test.each([
    ['1 plan', taking('TAX-01'), ['WARN REQUIREMENT_UNMATCHED TAX-02']],
    ['1 plan', taking('TAX-01', '<action>TAX-02 holds already.</action>'), []],
    ['1 plan', taking(''), []],
    ['2 plans', taking('TAX-01'), []],
    ['TBD', taking('TAX-01'), []],
  ])('a phase of %s must take its own (%#)', async (plans, branch, raised) => {
    expect(await all(branch, planning(plans))).toEqual(raised);
  });
});

test.each([
  ['`total()` in `src/basket.ts` has no limit.', ['WARN FILE_MISSING src/basket.ts']],
  ['`src/basket.ts` has no changes.', []],
  [
    'Modify `/home/sam/shop/src/cart.ts`. Modify `/home/sam/shop/src/ratse.ts`.',
    ['WARN FILE_MISSING /home/sam/shop/src/ratse.ts'],
  ],
  ['Modify `/home/sam/shop/src/cart.ts`. Modify `/home/sam/till/src/ratse.ts`.', []],
  ['Modify `/home/sam/shop/package.json`. Modify `/home/sam/shop/src/ratse.ts`.', []],
])('what %j takes for granted', async (text, raised) => {
  expect(await all(text)).toEqual(raised);
});

test('what a deleted file lacked does not block', async () => {
  const branch = { [PLAN]: '`src/rates.ts` has no limit.' };
  const { all: raised } = await checkFiles({ base: BASE, branch, later: { 'src/rates.ts': null } });
  expect(raised).toEqual(['WARN GIT_AFFECTED_FILES_CHANGED src/rates.ts']);
});
