import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { nearestName } from '../../src/code/nearest.js';
import { spansOfFix } from '../../src/engine/fix.js';
import { editText } from '../../src/integrations/edit-text.js';
import { checkFiles } from '../support/check.js';
import { PROPERTY } from '../support/property.js';

const SPEC = 'docs/specs/a.md';
const padding = '\n'.repeat(20);
const BASE = {
  'src/session.ts': `export const ttl = 1;${padding}export function refreshToken() {}\nrefreshToken();\n`,
  'src/host.ts': `export const a = 1;${padding}log(tick());\n\n\n\n\nlog(tick());\n`,
  'src/v1.ts': 'export const v = 1;\n',
  'src/basket.ts': 'export const items = [];\n',
  'src/item.ts': 'export const item = 1;\n',
  'lib/deep/rules.ts': 'export const rules = [];\n',
  'package.json': '{ "scripts": { "test": "jest", "test:unit": "jest" } }',
};
const EARLIER = { 'src/cart.ts': BASE['src/basket.ts'], 'src/items.ts': 'export const gone = 1;' };

async function checked(text: string, more = {}) {
  return checkFiles({
    earlier: [{ 'README.md': '' }, EARLIER],
    base: { ...BASE, 'src/cart.ts': null, 'src/items.ts': null, ...more },
    branch: { [SPEC]: text },
  });
}

/** The text after the fixes, each of which must apply. */
async function fixed(text: string, more = {}) {
  const { concerns, all } = await checked(text, more);
  expect(all.length + concerns.filter((it) => it.ignoredInline).length).toBeGreaterThan(0);
  const edits = concerns.flatMap(({ fix }) =>
    fix ? spansOfFix(fix).map((at) => ({ ...fix, ...at })) : [],
  );
  const { bytes, made } = editText(Buffer.from(text), edits);
  expect(made).toHaveLength(edits.length);
  return bytes.toString();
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
  ['Run `npm run test:unti`', 'Run `npm run test:unit`'],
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

test.each(['\u200B', '\u00AD', '\uFEFF', '\n\uFEFF', '\u001B[1m', '\r', '👩‍💻.'])(
  'a fix after %j has the right columns',
  async (unseen) => {
    const plan = (name) => `${unseen} Modify\u00A0\u2060\`src/${name}.ts\``;
    expect(await fixed(plan('sesion'))).toBe(plan('session'));
  },
);

const user =
  'export interface User { role: string; trial: string }\nexport function getUser() {}\n';
const ofUser = (member) =>
  `Create \`src/page.ts\`:\n\n\`\`\`ts\nimport type { User } from './user';\nconst of = (user: User) => user.${member};\n\`\`\``;

test.each([
  ['a plural', 'Modify `src/users.ts`', {}],
  ['a header', 'Modify `src/lexer.h`', { 'src/lexer.c': '' }],
  ['a language', 'Modify `docs/README.da.md`', { 'docs/README.de.md': '' }],
  ['a word with a letter less', 'Modify `src/contact.ts`', { 'src/contract.ts': '' }],
  ['another spelling', 'Modify `src/colour.ts`', { 'src/color.ts': '' }],
  ['two products', 'Modify `src/openai.ts`', { 'src/openapi.ts': '' }],
  ['a word of the project', 'Modify `src/util.ts`', { 'src/until.ts': '', 'lib/util/a.ts': '' }],
  ['a line with both names', 'Modify `src/sesion.ts` as\n`session.ts` does', {}],
  ['a line with the old and the new path', 'Update `src/cart.ts` (now `src/basket.ts`)', {}],
  ['a plan with the old and the new path', 'Modify `src/cart.ts`\n\nSee `src/basket.ts`', {}],
  ['a mention of an old path', 'See `src/cart.ts` for how it was', {}],
  [
    'a link to what now has a space',
    'See [it](../../src/cart.ts).',
    { 'src/basket.ts': null, 'src/my basket.ts': BASE['src/basket.ts'] },
  ],
  ['a new function', inCode('getUsers').replace('session', 'user'), {}],
  ['a new member', ofUser('roles'), {}],
  ['a word with two letters swapped', ofUser('trail'), {}],
  ['a type for a function', 'Change `GetUser()` in `src/user.ts`.', {}],
  [
    'a line near a use',
    'See `loadAll()` (`src/a.ts:30`)',
    { 'src/a.ts': `function loadAll() {}${padding}loadAll();${'\nother();'.repeat(20)}` },
  ],
  ['a script', 'Run `npm run tests`', {}],
  [
    'a name that a very large file declares',
    'Change `refreshTokn()` in `src/session.ts`.',
    { 'src/large.ts': `export function refreshTokn() {}\n${'// filler\n'.repeat(210_000)}` },
  ],
])('%s may be meant', async (_, plan, files) => {
  expect(await fixed(plan, { 'src/user.ts': user, ...files })).toBe(plan);
});

test.each([
  ['EmitAsync', ['SendAsync'], null],
  ['getUser', ['setUser'], null],
  ['encode', ['decode'], null],
  ['deleteOrder', ['createOrder', 'deleteUser'], null],
  ['getUsers', ['getUser', 'getOrder'], 'getUser'],
  ['refreshAuthToken', ['refreshToken'], 'refreshToken'],
])('for %s among %j, the suggestion is %s', (name, known, suggestion) => {
  expect(nearestName(name, known)).toBe(suggestion);
});

/** Real words, each a slip of the finger from another. */
const WORDS = `user users form from trail trial contact contract path patch state stage route router
  color colour string sting authn authz oauth auth h c da de v1 v2`.split(/\s+/);
const wordsFor = fc.uniqueArray(fc.constantFrom(...WORDS), { minLength: 1, maxLength: 8 });
const fileOf = (word) => `src/${word}.ts`;
const callOf = (word) => `load${word[0].toUpperCase()}${word.slice(1)}`;
const STEPS = [
  (word) => `- [ ] Modify \`${fileOf(word)}\``,
  (word) => `See [it](../../${fileOf(word)}).`,
  (word) => `Change \`${callOf(word)}()\` in \`${fileOf(word)}\`.`,
  (word) => `Reuse the existing \`${callOf(word)}()\`.`,
  (word) => `Run \`npm run ${word}\`.`,
];

async function fixesFor(present: string[], plan: string[]) {
  const scripts = Object.fromEntries(present.map((word) => [word, 'true']));
  const files = present.map((word) => [fileOf(word), `export function ${callOf(word)}() {}\n`]);
  const { concerns } = await checkFiles({
    base: { ...Object.fromEntries(files), 'package.json': JSON.stringify({ scripts }) },
    branch: { [SPEC]: plan.join('\n\n') },
  });
  return concerns.flatMap(({ fix }) => fix ?? []);
}

const stepsFor = fc.array(fc.tuple(fc.constantFrom(...STEPS), fc.nat()), { minLength: 1 });

test('a plan that is sound gets no fix', async () => {
  await fc.assert(
    fc.asyncProperty(wordsFor, wordsFor, stepsFor, async (present, wanted, steps) => {
      const created = wanted.filter((word) => !present.includes(word));
      const plan = [
        ...created.map((word) => `- [ ] Create \`${fileOf(word)}\` with \`${callOf(word)}()\``),
        ...created.map(STEPS[0]),
        ...steps.map(([step, pick]) => step(present[pick % present.length])),
      ];
      expect(await fixesFor(present, plan)).toEqual([]);
    }),
    PROPERTY,
  );
});

test('no real word is turned into another, even where the repository lacks it', async () => {
  await fc.assert(
    fc.asyncProperty(wordsFor, stepsFor, async (present, steps) => {
      const plan = steps.map(([step, pick]) => step(WORDS[pick % WORDS.length]));
      expect(await fixesFor(present, plan)).toEqual([]);
    }),
    PROPERTY,
  );
});
