import { describe, expect, test } from '@jest/globals';
import { checkPlan, fence, modify, planCases } from '../../support/plan-code.js';

const BASE = {
  'src/auth.ts': `export interface Session { token: string }
export function login(user: string) {
  return sign(
    user, // the name
    "key",
  );
}
export function fakeUser() {}
`,
  'src/billing.ts': 'export const rate = 3;\n',
  'lib/cart.ex': 'def total(cart), do: 0\n',
};

describe('quoted code', () => {
  const replace = (old: string, path = 'src/auth.ts') =>
    `In \`${path}\`, replace:\n${fence('', old)}with:\n${fence('', 'return signed(user);')}`;
  const from = (code: string, path = 'src/auth.ts') => `From \`${path}\`:\n${fence('ts', code)}`;
  planCases(BASE, [
    [
      'text to replace',
      replace('function login(name: string) {'),
      ['QUOTE_MISSING function login(name: string) { → export function login(user: string) {'],
    ],
    ['other spacing, quotes and comments', replace("// Signs\nreturn sign(user, 'key');\n..."), []],
    [
      'what an earlier step writes',
      modify('src/auth.ts', 'const tries = 3;') + replace('const tries = 3;'),
      [],
    ],
    [
      'a language without a grammar',
      replace('def sum(x, y, z)', 'lib/cart.ex'),
      ['QUOTE_MISSING def sum(x, y, z)'],
    ],
    [
      'a block under "Before"',
      `Modify \`src/billing.ts\`.\n\n**Before:**\n${fence('ts', 'let vat = 19;')}`,
      ['QUOTE_MISSING let vat = 19;'],
    ],
    [
      'the two halves of one block',
      modify('src/billing.ts', '// Before\nlet vat = 19;\n// After: less\nlet vat = 7;'),
      ['QUOTE_MISSING let vat = 19;'],
    ],
    [
      'the old side of a diff',
      fence('diff', '--- a/src/billing.ts\n+++ b/src/billing.ts\n-let vat = 19;\n+let vat = 7;'),
      ['QUOTE_MISSING let vat = 19;'],
    ],
    [
      'a code span',
      'In `src/billing.ts`, replace `let vat = 19` with `let vat = 7`.',
      ['QUOTE_MISSING let vat = 19'],
    ],
    [
      'new code',
      `Replace the rate in \`src/billing.ts\` with:\n${fence('ts', 'let vat = 19;')}`,
      [],
    ],
    [
      "one of a task's files",
      `## Task 1\n\n- Modify: \`src/auth.ts\`\n- Modify: \`src/billing.ts\`\n\nBefore:\n${fence('ts', 'const rate = 3')}`,
      [],
    ],
    [
      "an earlier task's file",
      `## Task 1\n\nModify \`src/auth.ts\`.\n\n## Task 2\n\nBefore:\n${fence('ts', 'let vat = 19;')}`,
      [],
    ],
    [
      'a copied function',
      from('export function logIn(user: string): string;'),
      ['QUOTE_MISSING logIn → login'],
    ],
    [
      'a copied field',
      from('interface Session { tokens: string }'),
      ['QUOTE_MISSING tokens → token'],
    ],
    [
      'a summary with an example',
      from('export function login(name);\nconst result = login();'),
      [],
    ],
    [
      'a file that is not there',
      from('export const rate: number;', 'src/biling.ts'),
      ['QUOTE_MISSING src/biling.ts → src/billing.ts'],
    ],
  ]);
});

describe('names', () => {
  planCases(BASE, [
    [
      'existing, but nowhere',
      'Modify `src/auth.ts`. Build it with the existing `fakeShopper()` helper.',
      ['NAME_MISSING fakeShopper'],
    ],
    ['existing', 'Reuse `fakeUser()` and the existing `total` function.', []],
    [
      'existing in a query',
      'Call the existing `purge_carts()`.',
      [],
      { 'db/1.sql': 'CREATE FUNCTION purge_carts()' },
    ],
    ['denied', 'There is no existing `fakeShopper()` helper.', []],
    ['new, but there', 'Add a new function `login()` to `src/auth.ts`.', ['NAME_TAKEN login']],
    ['new to its file', 'Add a new function `login()` to `src/billing.ts`.', []],
    ['a new call', 'Add a new `login()` function call to `src/auth.ts`.', []],
  ]);
});

test('a function in another file is said to be there', async () => {
  const { of } = await checkPlan(BASE, 'Use the existing `fakeUser()` from `src/billing.ts`.');
  expect(of('SYMBOL_MISSING')).toMatchObject([
    { message: expect.stringContaining('It is declared in `src/auth.ts`.') },
  ]);
});

test("a member of a function's result is said to be that", async () => {
  const base = { 'src/log.ts': 'export function read(): { events: string[] } {}', 'src/a.ts': '' };
  const { of } = await checkPlan(
    base,
    modify('src/a.ts', "import { read } from './log';\nread().size;"),
  );
  expect(of('MEMBER_MISSING')).toMatchObject([
    { title: 'The result of `read()` has no member `size`' },
  ]);
});
