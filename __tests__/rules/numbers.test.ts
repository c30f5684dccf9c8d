import { describe, expect, test } from '@jest/globals';
import { checkFiles } from '../support/check.js';

const PLAN = 'docs/plans/codes.md';
const files = (...paths) => Object.fromEntries(paths.map((path) => [path, `# ${path}\n`]));

describe('NUMBER_TAKEN', () => {
  const suggestions = async (present, branch) => {
    const { of } = await checkFiles({ base: files('README.md', ...present), branch });
    return of('NUMBER_TAKEN').map(({ suggestion }) => suggestion);
  };
  const create = (path) => ({ [PLAN]: `- [ ] Create \`${path}\`\n` });

  test.each([
    [
      'db/migrations/0012_codes.sql',
      'db/migrations/0012_carts.sql',
      'db/migrations/0013_codes.sql',
    ],
    ['db/migration/V9__codes.sql', 'db/migration/V9__carts.sql', 'db/migration/V10__codes.sql'],
    ['migrations/02_codes/up.sql', 'migrations/02_carts/up.sql', 'migrations/03_codes'],
    ['docs/adr/ADR-007-codes.md', 'docs/adr/ADR-007-queues.md', 'docs/adr/ADR-008-codes.md'],
  ])('%s clashes with %s', async (path, rival, free) => {
    expect(await suggestions([rival], create(path))).toEqual([free]);
  });

  test.each([
    ['migrations/0013_codes.sql', ['migrations/0012_carts.sql']],
    ['migrations/0012_codes.down.sql', ['migrations/0012_codes.up.sql']],
    ['migrations/0012_codes_rollback.sql', ['migrations/0012_codes.sql']],
    ['migrations/20260302_codes.sql', ['migrations/20260302_carts.sql']],
    ['docs/decisions/2026-03-02-codes.md', ['docs/decisions/2026-01-05-carts.md']],
    [
      'migrations/02_codes.sql',
      ['migrations/01_a.sql', 'migrations/01_b.sql', 'migrations/02_c.sql'],
    ],
    ['lessons/02_codes.py', ['lessons/02_carts.py']],
    ['shop/migrations/0002_codes.py', ['admin/migrations/0002_carts.py']],
  ])('%s does not clash with %s', async (path, present) => {
    expect(await suggestions(present, create(path))).toEqual([]);
  });

  test("is said once for a feature's folder, and not of a folder that base has", async () => {
    const feature = files('specs/004-codes/plan.md', 'specs/004-codes/tasks.md');
    const others = ['specs/004-carts/plan.md', 'specs/005-tax/plan.md'];
    expect(await suggestions(others, feature)).toEqual(['specs/006-codes']);
    expect(await suggestions([...others, 'specs/004-codes/spec.md'], feature)).toEqual([]);
  });

  test('a number is free once the branch removes its holder', async () => {
    const branch = { ...files('docs/adr/0008-codes.md'), 'docs/adr/0008-cookies.md': null };
    expect(await suggestions(['docs/adr/0008-cookies.md'], branch)).toEqual([]);
  });
});

describe('TASK_UNKNOWN', () => {
  const found = async (text) => {
    const { of } = await checkFiles({ base: files('README.md'), branch: { [PLAN]: text } });
    return of('TASK_UNKNOWN').map(({ subject, suggestion }) => `${subject}, ${suggestion}`);
  };
  const plan = (prose, first = 1) =>
    `### Task ${first}: Codes\n\n${prose}\n\n### Task ${first + 1}: Rate\n`;

  test.each([
    [plan('The test comes in Task 6 below.'), 'Task 6, Task 2'],
    ['- [ ] T001 Codes\n- [ ] T002 Rate (depends on T014)\n', 'T014, T002'],
    [
      '<task>\n<name>Task 1: Codes</name>\n</task>\n<task>\n<name>Task 2: Rate</name>\n<action>See Task 3.</action>\n</task>',
      'Task 3, Task 2',
    ],
  ])('finds %#', async (text, expected) => {
    expect(await found(text)).toEqual([expected]);
  });

  test.each([
    plan('The test comes in Task 2.'),
    plan('It came with Task 6 of plan 02.'),
    plan('The title reads "See Task 6", as in `Task 6`.'),
    plan('It follows Task 9.', 4),
    `${plan('The test comes in Task 4.')}\n### Tasks 3-5: Tests\n`,
    '### Task 1: Codes\n\nThe test comes in Task 2.\n',
  ])('leaves %# alone', async (text) => {
    expect(await found(text)).toEqual([]);
  });
});
