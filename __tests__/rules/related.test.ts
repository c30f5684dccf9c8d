import { expect, test } from '@jest/globals';
import { buildReport } from '../../src/report/build.js';
import { renderMarkdown } from '../../src/report/markdown.js';
import { renderText } from '../../src/report/text.js';
import { checkFiles } from '../support/check.js';

const PLAN = 'docs/plans/codes.md';
const CART = { 'src/cart.ts': 'export function sumCart() {\n  return taxRate;\n}\n' };
const ORDER = 'Modify `src/cart.ts`: `sumCart` rounds, with `taxRate` and `roundHalf`.\n';

const checked = (base, { text = ORDER, branch = {}, settings = {} } = {}) =>
  checkFiles({ base: { ...CART, ...base }, branch: { [PLAN]: text, ...branch }, settings });
const related = async (base, options?) =>
  (await checked(base, options)).change.related.get(PLAN) ?? [];
const paths = async (base, options?) => (await related(base, options)).map(({ path }) => path);
const many = (count, text) =>
  Object.fromEntries(Array.from({ length: count }, (_, n) => [`lib/f${n}.ts`, text]));

test.each([
  ['lib/pay.ts', 'sumCart()', 'uses `sumCart` of `src/cart.ts`'],
  ['lib/pay.go', 'SumCart()', 'uses `SumCart` of `src/cart.ts`'],
  ['lib/pay.ts', 'roundHalf()', 'holds `roundHalf`, which the spec names'],
  ['lib/pay.ts', "import * as it from '../src/cart';", 'imports `src/cart.ts`'],
  ['test/cart.test.ts', '', 'tests `src/cart.ts`'],
])('%s with "%s" %s', async (path, text, reason) => {
  const unrelated = { 'lib/other.ts': 'sumCartTotal(); // rounds the cart' };
  expect(await related({ [path]: text, ...unrelated })).toEqual([{ path, reason }]);
});

// On a tie the first path would come first.
test.each([
  ['a declared name', ['a.ts', 'taxRate'], ['b.ts', 'sumCart']],
  ['a name of the changed file', ['a.ts', 'roundHalf'], ['b.ts', 'taxRate']],
  ['a rare name too', ['a.ts', 'sumCart'], ['b.ts', 'sumCart roundHalf']],
  ['an import', ['a.ts', 'sumCart'], ['b.ts', "import { sumCart } from './src/cart'"]],
  ['a test', ['a.ts', 'sumCart'], ['b.test.ts', 'sumCart']],
  ["the file's own test", ['a.test.ts', 'sumCart'], ['cart.test.ts', 'sumCart']],
  ['a pinned count', ['a.test.ts', 'sumCart'], ['b.test.ts', 'expect(sumCart()).toHaveLength(12)']],
  ['the same folder', ['a.ts', 'sumCart'], ['src/b.ts', 'sumCart']],
])('%s ranks higher', async (_name, lower, higher) => {
  expect(await paths(Object.fromEntries([lower, higher]))).toEqual([higher[0], lower[0]]);
});

test('a generated file is never listed', async () => {
  expect(await paths({ 'lib/cart.pb.go': 'sumCart' })).toEqual([]);
});

test('a name that many files hold counts only if a changed file holds it too', async () => {
  expect(await paths(many(13, 'roundHalf'))).toEqual([]);
  expect(await paths(many(13, 'taxRate'))).toHaveLength(10);
});

test('the other languages of translations are listed once half of them are planned', async () => {
  const locales = Object.fromEntries(
    ['de', 'en', 'pt-BR'].map((it) => [`locales/${it}.json`, '{}']),
  );
  const text = `${ORDER}\nModify \`locales/en.json\`.\n`;
  expect(await paths(locales, { text })).toEqual([]);
  expect(await paths(locales, { text: `${text}\nModify \`locales/de.json\`.` })).toEqual([
    'locales/pt-BR.json',
  ]);
});

test.each([
  ['the spec changes it', { text: `${ORDER}\nModify \`lib/cart.test.ts\`.` }],
  ['the branch changes it', { branch: { 'lib/cart.test.ts': 'sumCart(1)' } }],
  ['it is ignored', { settings: { ignore_paths: ['lib/'] } }],
  ['the setting is off', { settings: { related_files: false } }],
  ['the spec is finished', { text: `Status: done\n\n${ORDER}` }],
  ['the spec names no symbol', { text: 'Modify `src/cart.ts`.' }],
])('a file is not listed when %s', async (_name, options) => {
  expect(await paths({ 'lib/cart.test.ts': 'sumCart()' }, options)).toEqual([]);
});

test('a repository that is too large says so', async () => {
  const { raised, change } = await checked(many(10_000, 'sumCart'));
  expect(change.related.size).toBe(0);
  expect(raised('NOT_CHECKED')).toContain('INFO related files');
});

test('the report has ten, readers and the model see five, and none is a concern', async () => {
  const inspection = await checked(many(12, 'sumCart'));
  const report = buildReport(inspection, { status: 'COMPLETE', issues: [] });
  expect(report.specs[0].related).toHaveLength(10);
  expect(inspection.all).toEqual([]);
  const text = renderText(report, { paint: (_ink, it) => it, locate: (it) => it });
  for (const shown of [text, renderMarkdown(report), inspection.change.review.context]) {
    expect(shown.match(/uses `sumCart`/g)).toHaveLength(5);
  }
});
