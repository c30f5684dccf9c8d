import { describe, expect, test } from '@jest/globals';
import { checkPlan, create, fence, modify, PLAN, planCases } from '../../support/plan-code.js';

const BASE = {
  'package.json': '{"dependencies":{"zod":"4"}}',
  'tsconfig.json': '{ // aliases\n"compilerOptions":{"paths":{"@/*":["./src/*"],}}}',
  'src/cart.ts': `export interface Cart { id: string; items: string[] }
export interface Sale extends Cart { paid: boolean }
export function total(cart: Cart, currency?: string) { return 0; }
export function open(options: { owner: string }) { return { cart: 1, close: 2 }; }
export async function load(): Promise<Cart> { return fetch(''); }
export class Till { constructor(private drawer: Cart) {} ring() {} }
function round() {}
`,
  'src/index.ts': "export * from './cart';\nexport { login as signIn } from './auth';\n",
  'src/auth.ts': "import { total } from './cart';\nexport function login() {}\n",
  'src/badge.tsx': 'export function Badge(props: { label: string }) { return null; }\n',
};
const otp = (code: string) => create('src/otp.ts', code);
const using = (code: string) =>
  otp(`import { type Cart, type Sale, Till, load, open, total } from './cart';\n${code}`);

describe('imports', () => {
  planCases(BASE, [
    ['a misspelt module', otp("import './carts';"), ['IMPORT_MISSING ./carts → ./cart']],
    [
      'a name, through an alias',
      otp("import { logIn } from '@/auth';"),
      ['IMPORT_MISSING logIn → login'],
    ],
    [
      'a name that is not exported',
      otp("import { round } from './cart.js';"),
      ['IMPORT_MISSING round'],
    ],
    ['a default that is not there', otp("import auth from './auth';"), ['IMPORT_MISSING default']],
    ['re-exports', otp("import { total, signIn, sum } from '.';"), ['IMPORT_MISSING sum']],
    [
      'an import in a code span',
      "In `src/auth.ts`, add `import { sum } from './cart'`.",
      ['IMPORT_MISSING sum'],
    ],
    [
      'all of a package passed on',
      otp("import { z } from './z';"),
      [],
      { 'src/z.ts': "export * from 'zod';" },
    ],
    [
      'CommonJS',
      otp("import { a } from './old';"),
      [],
      { 'src/old.js': 'module.exports = make();' },
    ],
    [
      'a generated file',
      otp("import { a } from './api';"),
      [],
      { 'src/api.ts': '// Do not edit\nexport {};' },
    ],
    ['an ignored module', otp("import './local';"), [], { '.gitignore': 'local.ts' }],
    [
      'a module that a later step creates',
      otp("import { a } from './link';") + 'Create `src/link.ts`.',
      [],
    ],
    [
      'a module that a command adds',
      otp("import '@/dialog';") + 'Run `npx shadcn add dialog`.',
      [],
    ],
    [
      'a name that a block adds',
      modify('src/auth.ts', 'export const renew = 1;') + otp("import { renew } from './auth';"),
      [],
    ],
    [
      'a name that a block passes on',
      modify('src/auth.ts', "export { load } from './cart';") +
        otp("import { load } from './auth';"),
      [],
    ],
    [
      'a name that prose gives its file',
      'Change `src/auth.ts`, so that it has renew too.\n\n' +
        otp("import { renew } from './auth';"),
      [],
    ],
    [
      'a name that a block adds to another file',
      modify('src/cart.ts', 'export const renew = 1;') + otp("import { renew } from './auth';"),
      ['IMPORT_MISSING renew'],
    ],
    ['a relative import of an unknown file', fence('ts', "import './carts';"), []],
    [
      'a workspace',
      otp("import { b } from '@shop/core';"),
      ['IMPORT_MISSING b'],
      {
        'core/package.json': '{"name":"@shop/core","main":"dist/index.js"}',
        'core/src/index.ts': 'export const a = 1;',
      },
    ],
    [
      "a path from a package's root",
      create('lib/new.ts', "import './old';\nimport './gone';"),
      ['IMPORT_MISSING ./gone'],
      { 'web/lib/old.ts': '' },
    ],
  ]);

  test('a name of another file is placed, on the line of the import', async () => {
    const { of } = await checkPlan(BASE, otp("\nimport { login } from './cart';"));
    expect(of('IMPORT_MISSING')).toMatchObject([
      { location: { path: PLAN, line: 5 }, message: expect.stringContaining('`src/auth.ts`') },
    ]);
  });
});

describe('packages', () => {
  const timeout = otp("import limit from 'p-limit';");
  planCases(BASE, [
    [
      'undeclared',
      otp("import 'zood';\nimport 'fs';\nimport 'node:os';\nimport 'zod/mini';"),
      ['PACKAGE_UNDECLARED zood → zod'],
    ],
    [
      'declared by another project only',
      timeout,
      ['PACKAGE_UNDECLARED p-limit'],
      { 'web/package.json': '{"dependencies":{"p-limit":"1"}}' },
    ],
    ['only spoken of', `We like p-limit.\n\n${timeout}`, ['PACKAGE_UNDECLARED p-limit']],
    ['installed', `Run \`pnpm add p-limit\`.\n\n${timeout}`, []],
    ['put in the manifest', modify('package.json', '"p-limit": "^6.0.0"') + timeout, []],
    ['imported by the code already', timeout, [], { 'src/a.ts': "import 'p-limit';" }],
    ['under Deno', timeout, [], { 'deno.json': '{}' }],
  ]);
});

describe('members', () => {
  planCases(BASE, [
    [
      'of a parameter',
      using('const f = (c: Cart) => c.item;'),
      ['MEMBER_MISSING Cart.item → items'],
    ],
    [
      'inherited',
      using('const f = (s: Sale) => s.items.length + s.due;'),
      ['MEMBER_MISSING Sale.due'],
    ],
    [
      'of an instance',
      using('const t = new Till(c);\nt.drawer.id;\nt.rings();'),
      ['MEMBER_MISSING Till.rings → ring'],
    ],
    [
      'of an awaited result',
      using('(await load()).owner;\nload().then(f);'),
      ['MEMBER_MISSING Cart.owner'],
    ],
    [
      'taken from a returned object',
      using('const { cart, shut } = open(o);'),
      ['MEMBER_MISSING open.shut'],
    ],
    [
      'a key of an argument',
      using("open({ owners: 'a' });"),
      ['MEMBER_MISSING open.owners → owner'],
    ],
    [
      'a prop',
      create(
        'src/a.tsx',
        'import { Badge } from \'./badge\';\n<Badge key="1" label="a" size={2} />;',
      ),
      ['MEMBER_MISSING Badge.size'],
    ],
    [
      'of the class around a method',
      modify('src/cart.ts', 'close() {\n  this.shut();\n}'),
      ['MEMBER_MISSING Till.shut'],
    ],
    [
      'a variable that is bound twice',
      using('function f(c: Cart) { for (const c of x) c.due; }'),
      [],
    ],
    ['a variable that is narrowed', using("const f = (c: Cart) => 'due' in c && c.due;"), []],
    [
      "a library's base",
      otp("import { A } from './a';\nnew A().b;"),
      [],
      { 'src/a.ts': "import { Z } from 'zod';\nexport class A extends Z {}" },
    ],
    [
      'a partial declaration',
      modify('src/cart.ts', 'interface Cart {\n  // ... existing\n  due: number;\n}') +
        using('const f = (c: Cart) => c.due + c.id;'),
      [],
    ],
    [
      'a field on its own',
      modify('src/cart.ts', 'due: number;') + using('const f = (c: Cart) => c.due;'),
      [],
    ],
    [
      'a member that the plan gives another type',
      modify('src/cart.ts', 'interface Sale { due: number }') +
        using('const f = (c: Cart) => c.due;'),
      ['MEMBER_MISSING Cart.due'],
    ],
  ]);
});

describe('calls', () => {
  planCases(BASE, [
    ['too many', using("total(c, 'EUR', 2);"), ['CALL_MISMATCH total()']],
    ['too few', using('new Till();'), ['CALL_MISMATCH Till()']],
    ['a literal of another type', using('total(c, { code });'), ['CALL_MISMATCH total()']],
    ["through the file's own import", modify('src/auth.ts', 'total();'), ['CALL_MISMATCH total()']],
    [
      'optional, spread and left out',
      using('total(c);\ntotal(...all);\ntotal(/* as before */);'),
      [],
    ],
    [
      'a function that the plan changes',
      modify('src/cart.ts', 'export function total(a, b, c) {}') + using('total(a, b, c);'),
      [],
    ],
  ]);
});

describe('what is checked', () => {
  const wrong = using('total();');
  const branch = { 'src/otp.ts': 'export const otp = 1;' };

  test('the work of a ticked task is not', async () => {
    const plan = `- [x] ${wrong.replaceAll('\n', '\n  ')}\n- [ ] Modify \`src/auth.ts\``;
    expect((await checkPlan(BASE, plan, { branch })).all).toEqual([]);
  });

  test('a plan that the branch carries out is not', async () => {
    expect((await checkPlan(BASE, wrong, { branch })).all).toEqual([]);
  });

  test('what is true of base or of the branch holds', async () => {
    const branch = { 'src/auth.ts': 'export function renew() {}' };
    const plan = otp("import { login, renew } from './auth';");
    expect((await checkPlan(BASE, plan, { branch })).all).toEqual([]);
  });

  test('a plan with CRLF line ends gives the same concern', async () => {
    const [clean, saved] = await Promise.all(
      [wrong, `\uFEFF${wrong.replaceAll('\n', '\r\n')}`].map((plan) => checkPlan(BASE, plan)),
    );
    expect(saved.of('CALL_MISMATCH')).toHaveLength(1);
    expect(saved.of('CALL_MISMATCH')).toEqual(clean.of('CALL_MISMATCH'));
  });

  test('a spec without code loads no grammar', async () => {
    const grammars = () => Promise.reject(new Error('A grammar was loaded.'));
    const { all } = await checkPlan(BASE, 'Modify `src/auth.ts`.', { request: { grammars } });
    expect(all).toEqual([]);
  });

  test('a language that is not followed is named once', async () => {
    const { raised } = await checkPlan(
      BASE,
      create('src/A.swift', 'let a = 1') + create('src/B.swift', 'let b = 1'),
    );
    expect(raised('NOT_CHECKED').filter((it) => it.includes('swift'))).toEqual(['INFO swift code']);
  });
});
