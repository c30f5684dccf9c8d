import { startGitHub } from './github/github.js';
import type { Files } from './repo.js';

export const SPEC = 'docs/specs/discounts.md';
export const SETTINGS = '.github/pre-gauntlet.yml';
export const IGNORE = '/align ignore I KNOW THIS WILL BREAK';

export function cart(rate: number) {
  return { 'src/cart.ts': `export const TAX_RATE = ${rate};\n` };
}

export function specOf(...tasks: string[]) {
  return `# Discounts\n\n${tasks.map((task) => `- [ ] ${task}\n`).join('')}`;
}

export const GOOD_SPEC = { [SPEC]: specOf('Modify `src/cart.ts` to apply a discount') };
export const BAD_SPEC = { [SPEC]: specOf('Modify `src/pricing/rules.ts` to apply a discount') };

/** A repository on the loopback GitHub. */
export function startShop(settings?: object, files: Files = {}) {
  const configured = settings && { [SETTINGS]: JSON.stringify(settings) };
  return startGitHub({ ...cart(1), 'src/stock.ts': 'export {};\n', ...configured, ...files });
}

/** A pull request that was checked after base changed the file that its spec names. */
export async function startBlocked(settings?: object) {
  const github = await startShop(settings);
  const pull = github.open(GOOD_SPEC);
  github.push(cart(2), { message: 'Raise the tax rate' });
  return { github, pull, run: await pull.check() };
}

export function idsIn(text = '') {
  return [...new Set(text.match(/COMP-[0-9a-f]{8}/g))];
}
