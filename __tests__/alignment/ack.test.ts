import { expect, test } from '@jest/globals';
import { align, foundIn } from '../../src/alignment/align.js';
import { applyCommand } from '../../src/alignment/apply.js';
import { emptyLedger } from '../../src/alignment/ledger.js';
import { checkFiles } from '../support/check.js';

const ROUND = 'export function roundPrice(price) {\n  return price;\n}\n';
const cart = (fee: number, rest = ROUND) => ({
  'src/cart.ts': `export function total(sum) {\n  return sum + ${fee};\n}\n${rest}`,
});

function checkAfter(line: string, later) {
  const spec = `# Fees\n\n- [ ] Modify \`total()\` in \`src/cart.ts\`\n\n${line}\n`;
  return checkFiles({ base: cart(1), branch: { 'docs/specs/fees.md': spec }, later });
}

/** Someone acknowledges base's first edit, and then base makes the `second`. */
async function statusAfter(line: string, second) {
  const { ledger } = align(foundIn(await checkAfter(line, cart(2))), emptyLedger('head'), 0);
  const origin = { by: 'writer', at: new Date().toISOString(), comment: 1 };
  const acknowledged = applyCommand(ledger, { verb: 'ack', ids: [], reason: '' }, origin);
  return align(foundIn(await checkAfter(line, second)), acknowledged, 1).verdict.status;
}

test.each([
  'Keep `roundPrice()`.',
  'Keep `roundPrice` in `src/cart.ts` unchanged.',
  'Do not change `roundPrice()`.',
  'Leave roundPrice alone.',
  '`roundPrice` stays unchanged.',
  '- [ ] Add the fee without touching `roundPrice()`',
  '## Must not change\n\n- `roundPrice`',
])('an `ack` ends when base takes away what %j keeps', async (line) => {
  expect(await statusAfter(line, cart(3))).toBe('COMPLETE');
  expect(await statusAfter(line, cart(3, ''))).toBe('NEEDS_ALIGNMENT');
  const resigned = ROUND.replace('(price)', '(currency, price)');
  expect(await statusAfter(line, cart(3, resigned))).toBe('NEEDS_ALIGNMENT');
});

test('an `ack` outlives the removal of a symbol that the spec does not name', async () => {
  expect(await statusAfter('Keep the rest.', cart(3, ''))).toBe('COMPLETE');
});

test('the loss of a name that is set aside is said, and by itself blocks nothing', async () => {
  const { of } = await checkAfter('Do not use `roundPrice()`.', cart(1, ''));
  expect(of('GIT_AFFECTED_FILES_CHANGED')).toMatchObject([
    { severity: 'WARN', message: expect.stringContaining('no longer has `roundPrice`') },
  ]);
});
