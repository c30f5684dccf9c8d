import { expect, test } from '@jest/globals';
import { checkPlan, create, fence } from '../../support/plan-code.js';

const many = (count, path, text = '') =>
  Object.fromEntries(Array.from({ length: count }, (_, n) => [path.replace('#', n), text]));
const NODE = { 'package.json': '{}', 'src/cart.ts': 'export const cart = 1;' };
const BROKEN = '{ "name": "money", ';
const CARGO = { 'Cargo.toml': '[package]\nname = "shop"', 'src/lib.rs': '' };
const importing = (module) => create('src/otp.ts', `import { gone } from '${module}';`);
const running = (command) => `Modify \`src/cart.ts\`, and run:\n${fence('sh', command)}`;
const HUGE = { 'src/huge.ts': '//'.repeat(1_000_001) };
const aliases = Object.fromEntries(
  Array.from({ length: 20 }, (_, n) => [`src/m${n}.ts`, `export * from './m${n + 1}';`]),
);

test.each([
  ['whether `p-timeout` is a dependency', importing('p-timeout'), many(10_001, 'lib/a#.ts')],
  [
    'names that may be anywhere',
    'Use the existing `fakeShopper()` helper.',
    many(10_001, 'a#.sql'),
  ],
  ['what `src/big.ts` declares', importing('./big'), { 'src/big.ts': '//'.repeat(150_001) }],
  ['what `src/huge.ts` declares', importing('./huge'), HUGE],
  ['the lines and names cited in `src/huge.ts`', 'Change `gone()` in `src/huge.ts`', HUGE],
  [
    'what the spec quotes from `src/huge.ts`',
    'Modify `src/huge.ts`:\n' + fence('diff', '-const gone = 1;\n+const gone = 2;'),
    HUGE,
  ],
  [
    'what `src/deep.ts` declares',
    importing('./deep'),
    { 'src/deep.ts': `export const gone = b${'.c()'.repeat(5000)};` },
  ],
  ["a name in the spec's code", importing('./m0'), aliases],
  ['what `package.json` declares', importing('p-timeout'), { 'package.json': BROKEN }],
  ['what `package.json` declares', running('npm run lint'), { 'package.json': BROKEN }],
  ['what `money/package.json` declares', importing('money'), { 'money/package.json': BROKEN }],
  ['what `tsconfig.json` declares', importing('app/cart'), { 'tsconfig.json': BROKEN }],
  ['what `pyproject.toml` declares', create('src/a.py', 'import httpx'), { 'pyproject.toml': '[' }],
  ['what `setup.py` declares', create('src/a.py', 'import httpx'), { 'setup.py': '' }],
  [
    'what `Cargo.toml` declares',
    create('src/a.rs', 'use rand::Rng;'),
    { ...CARGO, 'Cargo.toml': '[' },
  ],
  ['what `b/Cargo.toml` declares', running('cargo test -p b'), { ...CARGO, 'b/Cargo.toml': '[' }],
  ['what `go.mod` declares', create('a.go', 'package a\nimport "b.org/c"'), { 'go.mod': 'modul' }],
  ['the target `lint`', running('make lint'), { Makefile: 'include $(RULES)\n' }],
  ['CSS variables', create('src/a.css', 'a { gap: var(--gap); }'), many(2001, 'a#.css')],
  ['locale keys', create('src/a.ts', "t('cart.title');"), many(501, 'locales/en/a#.json', '{}')],
  ['locale keys', create('src/a.ts', "t('cart.title');"), { 'locales/en.json': BROKEN }],
  [
    'the columns of an `INSERT`',
    create('a.sql', 'INSERT INTO a (b) VALUES (1);'),
    many(1001, 'db/#.sql'),
  ],
])('says that it skipped %s, and raises nothing', async (what, plan, files) => {
  const { raised, concerns } = await checkPlan({ ...NODE, ...files }, plan);
  expect(raised('NOT_CHECKED')).toContain(`INFO ${what}`);
  expect(concerns.filter(({ severity }) => severity !== 'INFO')).toEqual([]);
});

test('says nothing of a long file or a broken manifest that the plan does not need', async () => {
  const others = { 'src/big.ts': '//'.repeat(150_001), 'test/bad/package.json': BROKEN };
  const { raised } = await checkPlan({ ...NODE, ...others }, importing('p-timeout'));
  expect(raised('PACKAGE_UNDECLARED')).toEqual(['WARN p-timeout']);
  expect(raised('NOT_CHECKED').join()).not.toContain('declares');
});

const BIG = { 'src/big.ts': `// gone\n${'//'.repeat(150_001)}` };

test.each([
  ['a long file that only a hint would need', importing('./cart'), BIG],
  [
    'a long file beside the one that has the name',
    importing('./all'),
    {
      ...BIG,
      'src/all.ts': "export * from './big';\nexport * from './gone';",
      'src/gone.ts': 'export const gone = 1;',
    },
  ],
  [
    'a broken tsconfig, for a dependency',
    importing('zod'),
    { 'tsconfig.json': BROKEN, 'package.json': '{ "dependencies": { "zod": "4" } }' },
  ],
  [
    'the manifest of another crate',
    running('cargo test -p shop'),
    { ...CARGO, 'b/Cargo.toml': '[' },
  ],
])('says nothing of %s', async (_, plan, files) => {
  const { raised } = await checkPlan({ ...NODE, ...files }, plan);
  expect(raised('NOT_CHECKED')).toEqual(['INFO build']);
});

test('finds a name in a file of over 2 MB', async () => {
  const huge = { 'src/huge.ts': `function fakeShopper() {}${'//'.repeat(1_000_001)}` };
  const { raised } = await checkPlan(huge, 'Use the existing `fakeShopper()` helper.');
  expect(raised('NAME_MISSING')).toEqual([]);
});

test('says that it left out the commands past `max_matches`', async () => {
  const { raised } = await checkPlan(NODE, running('npm run a\nnpm run b'), {
    settings: { max_matches: 1 },
  });
  expect(raised('NOT_CHECKED')).toContain("INFO the spec's last commands");
});
