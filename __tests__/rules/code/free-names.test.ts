import { describe } from '@jest/globals';
import { create, modify, planCases } from '../../support/plan-code.js';

const BASE = {
  'src/auth.ts': 'export function login() {}\nexport function logout() {}\n',
  'src/page.ts': "import { logout } from './auth';\n",
  'shop/seed.py': 'def _grow(): ...\n',
};

describe('a name that the import leaves out', () => {
  const code = "import { login } from './auth';\nlogin();\nlogout();";
  const planned = create('src/till.ts', 'export function open() {}\nexport function shut() {}');
  planCases(BASE, [
    ["of the repository's module", create('src/a.ts', code), ['NAME_NOT_IMPORTED logout']],
    [
      "of the plan's module",
      planned + create('src/a.ts', "import { open } from './till';\nshut();"),
      ['NAME_NOT_IMPORTED shut'],
    ],
    [
      'of another planned module',
      planned + create('src/a.ts', "import { login } from './auth';\nshut();"),
      [],
    ],
    ['code that shows no import', create('src/a.ts', 'logout();'), []],
    ['a file that has it', modify('src/page.ts', code), []],
    ['prose that adds it', `${create('src/a.ts', code)}Also import \`logout\`.`, []],
    [
      'an earlier block that declares it',
      create('src/a.ts', 'function logout() {}') + modify('src/a.ts', code),
      [],
    ],
  ]);
});

describe('a name that nothing defines', () => {
  const cli = (code: string) => create('shop/cli.py', code);
  planCases(BASE, [
    ['a helper of another file', cli('_grow()'), ['NAME_UNDEFINED _grow']],
    ['one that the prose moves', `Move \`_grow\` too.\n\n${cli('_grow()')}`, []],
    ['after a star import', cli('from os import *\nget_exec_path()'), []],
    ["a setter of React's state", create('src/a.tsx', 'setErrorMessage(text);'), []],
  ]);
});
