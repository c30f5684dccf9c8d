import { expect, test } from '@jest/globals';
import { barrels, blocksForOneFile, chainOfCalls } from '../../../bench/speed/code-plans.js';
import { checkPlan, create, modify, planCases } from '../../support/plan-code.js';

test.each([
  ['barrels in TypeScript', barrels.ts(12)],
  ['barrels in Python', barrels.py(12)],
  ['barrels in Rust', barrels.rs(12)],
  ['blocks for one file', blocksForOneFile(500)],
  ['a chain of calls', chainOfCalls(5000)],
])('finds the wrong import among %s', async (_, { files, plan }) => {
  expect((await checkPlan(files, plan)).raised('IMPORT_MISSING')).toEqual(['WARN gone']);
});

const nested = (open, inner, close) => open.repeat(5000) + inner + close.repeat(5000);

test.each([
  ['ts', `const a = ${nested('(', 'b', ')')}.c;`],
  ['ts', `const a = ${nested('{ b: ', '1', '}')};`],
  ['ts', `type A = ${nested('B<', 'C', '>')};`],
  ['tsx', `const a = ${nested('<B>', '', '</B>')};`],
  ['py', `a = b${'.c()'.repeat(5000)}`],
  ['go', `package a\nvar a = b${'.C()'.repeat(5000)}`],
  ['rs', `use ${nested('a::{', 'b', '}')};`],
  ['java', nested('class A {', '', '}')],
  ['cs', `class A { int B() { return c${'.D()'.repeat(5000)}; } }`],
])('leaves out deeply nested %s, and says so (%#)', async (extension, code) => {
  const path = `src/deep.${extension}`;
  const { raised } = await checkPlan({ [path]: code }, modify(path, `${code}\nfoo.bar();`));
  expect(raised('NOT_CHECKED')).toContain('INFO deep code');
});

test('takes a recursive function for no limit', async () => {
  const base = { 'src/a.ts': 'export function top(it) { return top(it.parent); }' };
  const { raised } = await checkPlan(
    base,
    create('src/b.ts', "import { top } from './a';\ntop(1).id"),
  );
  expect(raised('NOT_CHECKED')).not.toContain("INFO a name in the spec's code");
});

const levels = Array.from({ length: 14 }, (_, level) =>
  [...'ABCD'].map((name) => {
    const bases = [...'ABCD'].map((base) => base + (level + 1));
    return `export interface ${name}${level} ${level < 13 ? `extends ${bases}` : ''} { id: 1 }`;
  }),
);

planCases({ 'src/types.ts': levels.flat().join('\n'), 'src/till.ts': '' }, [
  [
    'generic bases that share their bases',
    create('src/otp.ts', "import { A0 } from './types';\nconst f = (a: A0<Id>) => a.missing;"),
    ['MEMBER_MISSING A0.missing'],
    {
      'src/types.ts': levels
        .flat()
        .join('\n')
        .replace(/[A-D]\d+/g, '$&<T>'),
    },
  ],
  [
    'bases that share their bases',
    create('src/otp.ts', "import { A0 } from './types';\nconst f = (a: A0) => a.missing;"),
    ['MEMBER_MISSING A0.missing'],
  ],
  [
    'globs of names that only globs could bring',
    create('src/otp.rs', 'use crate::gone;'),
    [],
    {
      'Cargo.toml': '[package]\nname = "shop"',
      'src/lib.rs': [...'ABCDEFGH'].map((it) => `pub use ${it}::*;`).join('\n'),
    },
  ],
  [
    'a block takes a name from the nearest import above it',
    ['a', 'b']
      .map(
        (it) =>
          modify('src/till.ts', `import * as m from './${it}';`) +
          modify('src/till.ts', `m.${it}();`),
      )
      .join(''),
    [],
    { 'src/a.ts': 'export function a() {}', 'src/b.ts': 'export function b() {}' },
  ],
]);
