import { create, fence, modify, planCases } from '../../support/plan-code.js';

const page = (code: string) => create('src/page.ts', code);
const ROUND = "import { round } from './index';";
const LODASH = "import _ from 'lodash';";

planCases(
  {
    'package.json': '{ "name": "shop" }',
    'Cargo.toml': '[package]\nname = "shop"\n',
    'src/lib.rs': '',
    'src/index.ts': 'export {};\n',
    'src/cart.ts': 'export function total(cart: Cart) {}\nexport function round() {}\n',
  },
  [
    ['a package', page(LODASH), ['PACKAGE_UNDECLARED lodash']],
    ['that `npm i` installs', `Run \`npm i -D lodash\`.\n\n${page(LODASH)}`, []],
    [
      'a method in a sentence',
      'See `src/till.ts`, and call `Till.open()`.',
      ['MEMBER_MISSING Till.open'],
      { 'src/till.ts': 'export class Till {}' },
    ],
    [
      'a list of methods to write',
      'See `src/till.ts`.\n\n- `Till.open()` opens it',
      [],
      { 'src/till.ts': 'export class Till {}' },
    ],
    [
      'a name that a step adds behind `export *`',
      modify('src/tax.ts', 'export const RATE = 1;') + page("import { RATE } from './index';"),
      [],
      { 'src/index.ts': "export * from './tax';", 'src/tax.ts': '' },
    ],
    [
      'a name that is a file',
      'Keep the existing `clone_and_push` tests green.',
      [],
      { 'tests/clone_and_push.rs': '' },
    ],
    [
      'a name that other code imports',
      create('src/a.ts', "import { readFileSync } from 'node:fs';") + page('readFileSync(path);'),
      [],
    ],
    ['an export', page(ROUND), ['IMPORT_MISSING round']],
    ['that a step passes on', `Re-export \`round\` too.\n\n## Page\n\n${page(ROUND)}`, []],
    [
      'a call that is wrong on purpose',
      page("import { total } from './cart';\n// @ts-expect-error\ntotal();"),
      [],
    ],
    [
      'a function that an earlier step moves',
      'Move `round()` from `src/cart.ts` to `src/index.ts`.\n\nChange `round()` in `src/index.ts`.',
      [],
    ],
    [
      'quoted code with a name that an earlier step gives',
      `Rename \`total()\` to \`sumOf()\`.\n\nIn \`src/cart.ts\`, replace:${fence('ts', 'function sumOf(cart: Cart)')}with:${fence('ts', 'function sumOf()')}`,
      [],
    ],
    [
      "a library's name",
      "Use React's existing `useDeferredValue()` and the existing `structuredClone()` builtin.",
      [],
    ],
    [
      'a module that Rust has in reach',
      create('src/tax.rs', 'use std::fmt;\nuse fmt::Display;'),
      [],
    ],
    [
      'a module that the plan adds',
      create('src/rate.rs', '') + create('src/tax.rs', 'pub use rate::Rate;'),
      [],
    ],
  ],
);
