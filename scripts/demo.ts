// The built Action against a GitHub on loopback, from a blocked pull request to an override.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { startGitHub } from '../__tests__/support/github/github.js';
import type { PullRequest } from '../__tests__/support/github/pull-request.js';

const CART = `export function total(prices: number[]) {
  return prices.reduce((sum, price) => sum + price, 0);
}
`;

const CART_WITH_TAX = `export function total(prices: number[], taxRate: number) {
  return prices.reduce((sum, price) => sum + price, 0) * (1 + taxRate);
}
`;

const SPEC = `# Discount codes

- [ ] Modify \`total()\` in \`src/cart.ts\` to subtract the discount
- [ ] Create \`src/discounts.ts\` with the table of codes
`;

function tell(step: string): void {
  console.log(`\n▶ ${step}\n`);
}

function show(pull: PullRequest): void {
  const comment = pull.botComment?.body.replace(/^<!--.*-->\n/gm, '').trim();
  console.log(`  Required check: ${pull.status?.state} (${pull.status?.description})`);
  console.log(`  Label: ${pull.labels.join(', ')}`);
  if (comment) console.log(`\n${comment.replace(/^/gm, '  │ ')}`);
}

const folder = mkdtempSync(join(tmpdir(), 'pre-gauntlet-demo-'));
process.env.TMPDIR = folder;
process.on('exit', () => rmSync(folder, { recursive: true, force: true }));

const github = await startGitHub({ 'src/cart.ts': CART });

tell('A pull request adds a spec that plans to change total() in src/cart.ts.');
const pull = github.open({ 'docs/specs/discounts.md': SPEC });
await pull.check();
show(pull);

tell('Meanwhile, someone changes total() on main.');
await github.run(github.push({ 'src/cart.ts': CART_WITH_TAX }, { message: 'Add tax to totals' }));
show(pull);

const command = '/align ignore I KNOW THIS WILL BREAK we will rework tax next week';
tell(`A maintainer comments: ${command}`);
await pull.say('maintainer', command);
show(pull);

process.exitCode = pull.status?.state === 'success' ? 0 : 1;
