import { describe, expect, test } from '@jest/globals';
import { slidLine } from '../../src/rules/corrections.js';
import { readArguments } from '../../src/spec/commands/arguments.js';
import { readDocument } from '../../src/spec/document.js';
import { checkFiles } from '../support/check.js';
import { create, fence, modify, planCases } from '../support/plan-code.js';

test.each([
  ['Delete the cart — `src/a.ts` stays as it is', 'read'],
  ['The cart — update `src/a.ts`', 'change', 'present'],
  ['Delete the flag → `src/a.ts`', 'read'],
  ['"Delete `src/a.ts`" is what it prints', 'read'],
  ['Add GET, PUT, and DELETE in `src/a.ts`', 'change', 'either'],
  ['Get the rate and delete it in `src/a.ts`', 'read'],
  ['Update /carts in `src/a.ts`', 'change', 'present'],
  ['Modify `src/a.ts` L4-9 to log', 'change', 'present'],
])('marks and methods: %s', (text, action, expects = 'either') => {
  const step = readDocument('a.md', text).steps.at(-1);
  expect(step).toMatchObject({ text: 'src/a.ts', action, expects });
});

test("the flags after `--` are the script's own", () => {
  expect(readArguments(['test', '--', '--lib'], []).has('--lib')).toBe(false);
});

test('only one cited line with one piece of code and one place slides', () => {
  const cited = (last: number, pieces: number) => ({
    citedLines: { first: 3, last },
    citedCode: Array(pieces),
  });
  expect(slidLine(cited(3, 1), 9)).toEqual({ written: '3', replacement: '9', kind: 'line' });
  const uncited = { citedLines: null, citedCode: [{}] };
  expect([
    slidLine(cited(5, 1), 9),
    slidLine(cited(3, 2), 9),
    slidLine(cited(3, 1), null),
    slidLine(uncited, 9),
  ]).toEqual(Array(4).fill(undefined));
});

describe("a failing build's id", () => {
  const idOf = async (result: object) => {
    const failed = {
      outcome: 'exited',
      exitCode: 1,
      durationMs: 1,
      excerpt: '',
      errorLines: [],
      matchedLine: null,
    };
    const { of } = await checkFiles({
      base: { 'a.ts': '' },
      branch: { 'docs/specs/a.md': 'Modify `a.ts`.' },
      settings: { build_command: ['make'] },
      request: { runner: async () => ({ ...failed, ...result }) },
    });
    return of('BASELINE_BUILD_FAILURE')[0].id;
  };
  const late = { outcome: 'timed-out', exitCode: null };

  test.each([
    [{ errorLines: ['a', 'b'], excerpt: 'x' }, { errorLines: ['b', 'a'], excerpt: 'y' }, true],
    [{ errorLines: ['a'] }, { errorLines: ['b'] }, false],
    [{ excerpt: 'on\nno' }, { excerpt: 'no\non' }, true],
    [{ excerpt: 'on' }, { excerpt: 'no' }, false],
    [{ ...late, excerpt: 'x' }, { ...late, excerpt: 'y' }, true],
    [late, { ...late, outcome: 'not-started' }, false],
  ])('for %j and %j is the same: %s', async (one, other, isSame) => {
    expect((await idOf(one)) === (await idOf(other))).toBe(isSame);
  });
});

const usesCart = create('tests/test_a.py', 'def test_a(cart): ...');
const definesCart = modify('tests/conftest.py', '@pytest.fixture\ndef cart(): ...');
const WRONG_CALL = "import { total } from './cart';\n// @ts-expect-error\ntotal();\n\ntotal(1, 2);";

planCases(
  {
    'pyproject.toml': '[project]\nname = "shop"\ndependencies = ["pytest"]\n',
    'tests/conftest.py': '',
    'src/cart.ts': 'export function total(cart: Cart) {}\n',
  },
  [
    ['a fixture that is only spoken of', `See \`cart\`.\n\n${usesCart}`, ['FIXTURE_MISSING cart']],
    ['a fixture that the prose adds', `Add a new \`cart\` fixture.\n\n${usesCart}`, []],
    ['a fixture that another block defines', definesCart + usesCart, []],
    [
      'a call after one that is wrong on purpose',
      create('src/a.ts', WRONG_CALL),
      ['CALL_MISMATCH total()'],
    ],
    [
      'a heading that introduces old code',
      `Modify \`src/cart.ts\`.\n\n### Before${fence('ts', 'const sum = tally(all);')}`,
      ['QUOTE_MISSING const sum = tally(all);'],
    ],
    ['a bare file of data', 'See `rates.json`.\n\nIn `prices.json`, add a row.', []],
    ['a spec that is superseded', '---\nstatus: superseded\n---\nModify `src/gone.ts`.', []],
  ],
);
