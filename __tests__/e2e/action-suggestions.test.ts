import { expect } from '@jest/globals';
import type { GitHub } from '../support/github/github.js';
import { scenario } from '../support/scenario.js';
import { IGNORE, SPEC, specOf, startShop } from '../support/shop.js';

const WRONG = 'Modify `src/Cart.ts` and `src/Stock.ts` for the\u00A0👩‍💻 team';
const RIGHT = WRONG.replace('Cart', 'cart').replace('Stock', 'stock');
const OTHER = 'Update `src/Cart.ts`, as in ```a```';

/** Each suggestion's line, and what it would put there. */
function offers({ state }: GitHub) {
  return state.lineComments.map(({ line, body }) => [
    line,
    /^(`{3,})suggestion\n(.*)\n\1$/m.exec(body)?.[2],
  ]);
}

scenario('a line gets one suggestion, once, which goes when it no longer applies', async () => {
  const github = await startShop({ suggestions: true });
  const pull = github.open({ [SPEC]: `\uFEFF${specOf(WRONG, OTHER).replaceAll('\n', '\r\n')}` });
  await pull.check();
  expect(offers(github)).toEqual([
    [3, `- [ ] ${RIGHT}`],
    [4, `- [ ] ${OTHER.replace('Cart', 'cart')}`],
  ]);

  // Someone deletes the second, quotes the first, and pushes a line above both.
  const [first] = github.state.lineComments.splice(0, 2);
  const quote = { ...first, id: github.state.nextId(), author: 'writer' };
  github.state.lineComments.push(first, quote);
  const { writes } = await github.run(pull.push({ [SPEC]: specOf('Plan', WRONG, OTHER) }));
  expect(writes.filter(({ operation }) => operation.includes('review'))).toEqual([]);

  await github.run(pull.push({ [SPEC]: specOf('Plan', RIGHT, OTHER) }));
  expect(github.state.lineComments).toEqual([quote]);
});

scenario('one that fails is offered by the next run, and an override withdraws it', async () => {
  const github = await startShop({ suggestions: true });
  const pull = github.open({ [SPEC]: specOf(WRONG, `${OTHER} with password=hunter2x9`) });
  github.traffic.fail('pulls/create-review-comment', {
    status: 422,
    message: 'was submitted too quickly',
  });
  const { code, log } = await pull.check();
  expect([code, pull.status?.state, offers(github)]).toEqual([0, 'failure', []]);
  expect(log).toContain('::warning::GitHub answered 422');

  github.traffic.fail('pulls/create-review-comment', { status: 502, applied: true });
  await github.run(github.push({ 'NEWS.md': 'One\n' }));
  expect(offers(github)).toEqual([[3, `- [ ] ${RIGHT}`]]);
  await pull.say('writer', IGNORE);
  expect([pull.status?.state, offers(github)]).toEqual(['success', []]);
});

scenario('one that GitHub refuses does not count as offered, and holds up no other', async () => {
  const github = await startShop({ suggestions: true });
  const pull = github.open({ [SPEC]: specOf(WRONG, OTHER) });
  github.traffic.fail('pulls/create-review-comment', { status: 422, message: 'Validation Failed' });
  const { log } = await pull.check();
  expect(log).toContain(`::warning::GitHub refused the suggestion for ${SPEC}:3`);
  expect(offers(github).map(([line]) => line)).toEqual([4]);
  await pull.check();
  expect(offers(github).map(([line]) => line)).toEqual([4, 3]);
});

scenario.each([
  ['by default', {}, specOf()],
  ['on a line that the pull request leaves alone', { suggestions: true }, specOf(WRONG)],
])('there is none %s', async (_name, settings, earlier) => {
  const github = await startShop(settings, { [SPEC]: earlier });
  const pull = github.open({ [SPEC]: specOf(WRONG, 'Tell the team') });
  await pull.check();
  expect(pull.checkRuns[0].output.text).toContain('"replacement":"src/cart.ts"');
  expect(offers(github)).toEqual([]);
});
