import { describe, expect, test } from '@jest/globals';
import { checkFiles } from '../support/check.js';

const base = {
  'src/theme.css':
    "@import 'tailwindcss';\n:root { --space-sm: 4px; --color-forest-700: green; }\n",
  'src/menu.ts': "menu.style.setProperty('--space-menu', width);\n",
  'src/locales/en/shop.json': JSON.stringify({
    cart: { title: 'Cart', items_one: 'An item', header: { due: { label: 'Due' } } },
  }),
};
const code = (text) => `\`\`\`tsx\n${text}\n\`\`\`\n`;

async function found(rule, text, more = {}) {
  const branch = { 'docs/plans/codes.md': text };
  const { of } = await checkFiles({ base: { ...base, ...more }, branch });
  return of(rule).map(({ subject, suggestion }) => [subject, suggestion]);
}

describe('CSS_VARIABLE_MISSING', () => {
  test.each([
    ['Set `gap: var(--space-s)`.', '--space-s', '--space-sm'],
    ['Use the token `--forest-700`.', '--forest-700', '--color-forest-700'],
    [code('color: var(--teal);'), '--teal', null],
  ])('%s', async (text, name, suggestion) => {
    expect(await found('CSS_VARIABLE_MISSING', text)).toEqual([[name, suggestion]]);
  });

  test.each([
    code('gap: var(--space-sm) var(--space-menu) var(--space-xl, 9px);'),
    code('width: var(--radix-popper-width); color: var(--color-red-500);'),
    code(':root { --space-xl: 9px; }\na { gap: var(--space-xl); }'),
    'Add the token `--space-xl`.\n\nSet `gap: var(--space-xl)`.',
    'Pass `--force` to it.',
  ])('leaves alone: %s', async (text) => {
    expect(await found('CSS_VARIABLE_MISSING', text)).toEqual([]);
  });
});

describe('LOCALE_KEY_MISSING', () => {
  test.each([
    [code("t('cart.titel')"), 'cart.titel', 'cart.title'],
    [code("t('shop:cart.empty')"), 'shop:cart.empty', null],
    ['Change `cart.footer.due.label` to "Owed".', 'cart.footer.due.label', 'cart.header.due.label'],
  ])('%s', async (text, name, suggestion) => {
    expect(await found('LOCALE_KEY_MISSING', text)).toEqual([[name, suggestion]]);
  });

  test.each([
    code("t('cart.title'); t('shop:cart.title'); t('due.label'); t('cart.items', { count })"),
    code("t('cart.empty', 'Empty'); t('admin.title')"),
    `Add the translations.\n${code("t('cart.empty')")}`,
    `Modify \`src/locales/en/shop.json\`.\n${code("t('cart.empty')")}`,
    'Add `cart.header.empty`.\n\nThen change `cart.header.empty`.',
    'Update `cart.total` after each scan.',
  ])('leaves alone: %s', async (text) => {
    expect(await found('LOCALE_KEY_MISSING', text)).toEqual([]);
  });

  test('says nothing where some translations cannot be read', async () => {
    const yaml = { 'config/locales/en.yml': 'cart:\n  empty: Empty\n' };
    expect(await found('LOCALE_KEY_MISSING', code("t('cart.empty')"), yaml)).toEqual([]);
  });
});

test.each([
  ['--space-s', 1],
  ['--space-host', 0],
  ['--bc', 0],
])('%s, which a stylesheet uses and none defines, gives %d', async (name, count) => {
  const more = { 'src/old.css': 'a { gap: var(--space-s) var(--space-host); }' };
  expect(await found('CSS_VARIABLE_MISSING', code(`gap: var(${name});`), more)).toHaveLength(count);
});

test.each([
  ['Change the key `cart.titel`.\n\nKeep `cart.titel` short. Do not wrap it.', 1],
  ['Update the view from `cart.header.sum`.', 0],
  ['Update the label at `cart.header.sum`.', 1],
  [`Change the key of the map, ${'and so on, '.repeat(9)}to pass \`cart.titel\`.`, 0],
])('only the words near a locale key count: %s', async (text, count) => {
  expect(await found('LOCALE_KEY_MISSING', text)).toHaveLength(count);
});

test.each([
  ['Colour variants are `--action` and `--dialogue`.', 0],
  ['Obey a `--color` option.', 0],
  ['Always write `var(--token)`.', 0],
  ['The colours are `--teal` and `--forest-700`.', 2],
  ['The colours are `--teal` and `--color-forest-700`.', 1],
])('a bare name counts only near a real variable: %s', async (text, count) => {
  expect(await found('CSS_VARIABLE_MISSING', text)).toHaveLength(count);
});
