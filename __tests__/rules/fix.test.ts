import { expect, test } from '@jest/globals';
import { spansOfFix } from '../../src/engine/fix.js';
import { checkFiles } from '../support/check.js';

const SPEC = 'docs/specs/a.md';
const padding = '\n'.repeat(20);
const BASE = {
  'src/session.ts': `export const ttl = 1;${padding}export function refreshToken() {}\nrefreshToken();\n`,
  'src/host.ts': `export const a = 1;${padding}log(tick());\n\n\n\n\nlog(tick());\n`,
  'src/v1.ts': 'export const v = 1;\n',
  'src/basket.ts': 'export const items = [];\n',
  'src/item.ts': 'export const item = 1;\n',
  'lib/deep/rules.ts': 'export const rules = [];\n',
  'package.json': '{ "scripts": { "test": "jest", "lint:fix": "eslint" } }',
};
const EARLIER = { 'src/cart.ts': BASE['src/basket.ts'], 'src/items.ts': 'export const gone = 1;' };

async function fixed(text: string) {
  const { concerns, all } = await checkFiles({
    earlier: [{ 'README.md': '' }, EARLIER],
    base: { ...BASE, 'src/cart.ts': null, 'src/items.ts': null },
    branch: { [SPEC]: text },
  });
  expect(all.length + concerns.filter((it) => it.ignoredInline).length).toBeGreaterThan(0);
  const lines = text.split('\n');
  for (const { fix } of concerns.filter((it) => it.fix)) {
    for (const { line, start_column, end_column } of spansOfFix(fix).reverse()) {
      const old = lines[line - 1];
      lines[line - 1] =
        old.slice(0, start_column - 1) + fix.replacement + old.slice(end_column - 1);
    }
  }
  return lines.join('\n');
}

test.each([
  ['Modify `src/sesion.ts`.', 'Modify `src/session.ts`.'],
  ['Modify `./src/sessoin.ts:3`', 'Modify `./src/session.ts:3`'],
  ['Modify `src/Session.ts`', 'Modify `src/session.ts`'],
  ['Delete `src/Session.ts`', 'Delete `src/session.ts`'],
  ['Modify `src/cart.ts`', 'Modify `src/basket.ts`'],
  ['See [it](../../src/sesion.ts).', 'See [it](../../src/session.ts).'],
  [
    '😀 Modify `src/sesion.ts`.\n\n- [x] Modify `src/sesion.ts`\n- [ ] Update `src/sesion.ts`',
    '😀 Modify `src/session.ts`.\n\n- [x] Modify `src/sesion.ts`\n- [ ] Update `src/session.ts`',
  ],
  [
    'Modify `src/sesion.ts`, as in other/src/sesion.ts and src/sesion.ts.snap',
    'Modify `src/session.ts`, as in other/src/sesion.ts and src/sesion.ts.snap',
  ],
  [
    'See `refreshToken()` (`src/session.ts:9`), 9 times',
    'See `refreshToken()` (`src/session.ts:21`), 9 times',
  ],
  [
    'See `refreshToken()` in `src/session.ts` (line 9)',
    'See `refreshToken()` in `src/session.ts` (line 21)',
  ],
  ['Run the tests with `npm run tests`', 'Run the tests with `npm run test`'],
  ['Run `npm run lint:fxi`', 'Run `npm run lint:fix`'],
])('%j is repaired', async (written, repaired) => {
  expect(await fixed(written)).toBe(repaired);
});

test.each([
  ['another word', 'Modify `src/post.ts`'],
  ['another number', 'Modify `src/v12.ts`'],
  ['a namesake in another folder', 'Modify `src/rules.ts`'],
  ['a deletion of a near name', 'Delete `src/sesion.ts`'],
  ['a deletion of a renamed file', 'Delete `src/cart.ts`'],
  ['a deleted file with a near neighbour', 'Modify `src/items.ts`'],
  ['a marked line', 'Modify `src/sesion.ts` <!-- pre-gauntlet-ignore -->'],
  ['a range', 'See `refreshToken()` (`src/session.ts:9-12`)'],
  ['code that has two places', 'See `tick()` (`src/host.ts:9`)'],
  ['a number that is cited twice', 'See `refreshToken()` (`src/session.ts:9`) and `src/host.ts:9`'],
])('%s is raised and left alone', async (_, written) => {
  expect(await fixed(written)).toBe(written);
});

const inCode = (name: string) =>
  `Create \`src/page.ts\`:\n\n\`\`\`ts\nimport { ${name} } from './session';\n${name}();\n\`\`\``;

test.each([
  (name: string) => `Change \`${name}()\` in \`src/session.ts\`.`,
  (name: string) => `See \`src/session.ts\`. Reuse the existing \`${name}()\`.`,
  inCode,
])('a name of code with one slip is repaired wherever it stands: %#', async (plan) => {
  expect(await fixed(plan('refreshTokn'))).toBe(plan('refreshToken'));
});

test('a name that is only like a real one is left', async () => {
  expect(await fixed(inCode('refreshAuthToken'))).toBe(inCode('refreshAuthToken'));
});
