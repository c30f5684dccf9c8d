import { describe, expect, test } from '@jest/globals';
import fc from 'fast-check';
import { zoneFinder } from '../../src/rules/plan/zones.js';
import { readDocument } from '../../src/spec/document.js';
import { readPlan } from '../../src/spec/plan/read.js';
import { PROPERTY } from '../support/property.js';

const PATH = '.planning/phases/03-cart/03-01-PLAN.md';
const read = (text: string, path = PATH) =>
  readPlan({ ...readDocument(path, text), docType: 'tech' });
const task = (body: string) => read(`<task type="auto">\n${body}\n</task>`)!.tasks[0];

describe('what is a plan', () => {
  test.each([
    ['an ADR with depends_on', '---\ndepends_on: [adr-1]\n---\n# Title'],
    ['a task in a code fence', 'A plan looks so:\n\n```xml\n<task type="auto">\n</task>\n```'],
    ['a task in a comment', '<!--\n<task type="auto">\n</task>\n-->'],
    ['a tag in a sentence', 'Each `<task>` has a name.'],
  ])('not %s', (_, text) => expect(read(text, 'docs/adr/1.md')).toBeNull());

  test('a file with tasks, wherever it lies', () => {
    expect(read('<task>\n<name>Add</name>\n</task>', 'docs/plans/a.md')?.tasks).toHaveLength(1);
  });
});

describe('front matter', () => {
  test.each([
    ['[]', []],
    ['', []],
    ['none', []],
    ['[01, 02]', ['01', '02']],
    ['["03-01", \'7.1-02\']', ['03-01', '7.1-02']],
    ['\n  - 03-01\n  - 03-02', ['03-01', '03-02']],
    ['03-01', ['03-01']],
  ])('depends_on: %s', (value, names) => {
    const plan = read(`---\nwave: 1\ndepends_on: ${value}\n---\n`);
    expect(plan?.dependsOn.map(({ name }) => name)).toEqual(names);
  });

  test('each listed file has its line', () => {
    const plan = read('---\nfiles_modified:\n  - ./src/a.ts\n  - src/b.ts (new)\n---\n');
    expect(plan?.filesModified).toMatchObject([
      { path: 'src/a.ts', line: 3 },
      { path: 'src/b.ts', line: 4 },
    ]);
  });
});

describe('tasks', () => {
  test.each([
    ['a.ts, src/b.ts', ['a.ts', 'src/b.ts']],
    ['\n  - `a.ts`\n  - `b.ts` — new\n', ['a.ts', 'b.ts']],
    ['a.ts b.ts', ['a.ts', 'b.ts']],
    ['a.ts (new, small), b.ts', ['a.ts', 'b.ts']],
    ['app/(shop)/[id]/page.tsx', ['app/(shop)/[id]/page.tsx']],
    ['ui/{Cart,Bag}.vue', ['ui/Cart.vue', 'ui/Bag.vue']],
    ['a.ts:40, src\\b.ts', ['a.ts', 'src/b.ts']],
    ['a.ts (read only), b.ts', ['b.ts']],
    ['a.ts (add a read cache)', ['a.ts']],
    ['(none, it only runs the tests)', []],
    ['N/A', []],
    ['src/My Cart.tsx, b.ts', ['src/My Cart.tsx', 'b.ts']],
    ['a.ts — used by b.ts, c.ts', ['a.ts']],
    ['a.ts — new, b.ts — edited', ['a.ts', 'b.ts']],
    ['whatever imports a.ts', []],
  ])('<files>%s</files>', (files, paths) => {
    expect(task(`<files>${files}</files>`).files.map(({ path }) => path)).toEqual(paths);
  });

  test('a body may hold code that is not XML', () => {
    const body = `<name>Add</name><files></files>
<action>Return Map<string, List<T>> if a < b && c.
\`\`\`html
<task type="auto"></task>
\`\`\`
</action><verify><automated>npm test</automated></verify><done>Done</done>`;
    expect(read(`<task type="auto">\n${body}\n</task>`)?.tasks).toMatchObject([{ lacks: [] }]);
  });

  test('an empty field is a missing one', () => {
    expect(task('<action> </action><verify/>').lacks).toEqual([
      'files',
      'action',
      'verify',
      'done',
    ]);
  });
});

describe('ownership', () => {
  const block = (lines: string) => `FILE OWNERSHIP:\n${lines}`;
  test.each([
    [block('- OWN: src/a/\n- DO NOT TOUCH: src/b/, src/c/'), 'src/c/x.ts', 'DO NOT TOUCH'],
    [block('- DO NOT TOUCH: src/b'), 'src/bank/x.ts', undefined],
    [block('- OWN: src/a/\n- READ-ONLY: src/'), 'src/a/x.ts', 'OWN'],
    [block('- READ-ONLY: src/a/old/\n- OWN: src/a/'), 'src/a/old/x.ts', 'READ-ONLY'],
    [block('- **Do not touch:** `src/b/**`'), 'src/b/c/x.ts', 'DO NOT TOUCH'],
    [block('- OWN: db/\n- READ-ONLY: db/*.sql'), 'db/a.sql', 'READ-ONLY'],
    [block('- OWN: **/*.test.ts\n- READ-ONLY: src/billing/'), 'src/billing/a.test.ts', 'OWN'],
    [block('- READ-ONLY: **/*.sql'), 'db/a.sql', 'READ-ONLY'],
    [block('- READ-ONLY:\n  - src/a/\n  - src/b/'), 'src/b/x.ts', 'READ-ONLY'],
    [block('READ-ONLY:\n- src/a/\n\nFiles to change:\n- src/b/x.ts'), 'src/b/x.ts', undefined],
    [block('- READ-ONLY: src/a/\n- src/b/x.ts'), 'src/b/x.ts', undefined],
    [block('- READ-ONLY: src/a/\n\n    src/b/x.ts'), 'src/b/x.ts', undefined],
    [block('- READ-ONLY: app/(shop)/*.tsx'), 'app/(shop)/page.tsx', 'READ-ONLY'],
    [block('- DO NOT TOUCH: src/b/ (except index.ts)'), 'src/b/index.ts', undefined],
    [block('- DO NOT TOUCH: src/b/, except for its index'), 'src/b/index.ts', undefined],
    [block('- DO NOT TOUCH: the exports of src/b.ts'), 'src/b.ts', undefined],
    [block('- OWN: a/\n- DO NOT TOUCH: b/x.ts\n\n- OWN: b/\n- DO NOT TOUCH: a/'), 'b/x.ts', 'OWN'],
    ['<task>\n<action>\nDO NOT TOUCH: src/b.ts\n</action>\n</task>', 'src/b.ts', undefined],
    ['Read-only: src/b.ts', 'src/b.ts', undefined],
  ])('%j gives %s to %s', (text, path, access) => {
    expect(zoneFinder(read(text)!.ownership)(path)?.access).toBe(access);
  });
});

test.each([
  ['`useAuth()` returns `{ user }`', 'useAuth'],
  ['`POST /api/carts/:id` returns a cart', '/api/carts/:id'],
  ['`cart.emptied` event', 'cart.emptied'],
  ['GET /api/carts', '/api/carts'],
  ['returns `{ user, token }`', null],
  ['Totals are in cents', null],
])('the contract %s promises %s', (cell, name) => {
  const table = `| Provider | Consumer | Contract | Type |\n|--|--|--|--|\n| a | b | ${cell} | x |`;
  expect(read(table)?.contracts).toEqual([{ line: 3, name }]);
});

test('a decision that the plan records is not one that it cites', () => {
  const plan = read('Follow DEC-001 in STATE.md.\nRecord DEC-002 in STATE.md.\nSee DEC-002.');
  expect(plan?.decisions).toEqual([{ id: 'DEC-001', line: 1 }]);
});

test('any text gives lines that exist and paths that can be matched', () => {
  const piece = fc.constantFrom(
    ...['<task type="auto">', '</task>', '<files>', '</files>', '```', '<!--', '-->', '---'],
    ...['FILE OWNERSHIP:', '- OWN: ', '- READ-ONLY: ', 'depends_on: [', 'files_modified: '],
    ...['| Provider | Contract |', 'DEC-1', 'a/b.ts', '\n', '\n', ...'*{},()[]`! \\'],
  );
  const text = fc.array(fc.oneof({ arbitrary: piece, weight: 9 }, fc.string()), { size: 'medium' });
  fc.assert(
    fc.property(text, (pieces) => {
      const plan = read(pieces.join(''))!;
      const listed = [...plan.ownership.flat(), ...plan.tasks.flatMap(({ files }) => files)];
      for (const { line } of [...listed, ...plan.tasks, ...plan.contracts, ...plan.dependsOn]) {
        expect(plan.lines[line - 1]).toBeDefined();
      }
      for (const { path } of listed) expect(path).not.toBe('');
      zoneFinder(plan.ownership)('a/b.ts');
    }),
    PROPERTY,
  );
});
