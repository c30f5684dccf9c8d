import { describe, expect } from '@jest/globals';
import { scenario } from '../support/scenario.js';
import {
  BAD_SPEC,
  cart,
  GOOD_SPEC,
  IGNORE,
  SETTINGS,
  SPEC,
  specOf,
  startBlocked,
  startShop,
} from '../support/shop.js';

const NEWS = { 'NEWS.md': 'One\n' };

describe('a layer of a stack', () => {
  scenario(
    "is swept for the trunk's drift, which a rebase of the stack does not shed",
    async () => {
      const github = await startShop();
      const lower = github.open(NEWS);
      const upper = github.stack(lower, GOOD_SPEC);
      await github.run(github.push(cart(2), { message: 'Raise the tax rate' }));
      expect(upper.status?.state).toBe('failure');
      expect(upper.botComment?.body).toContain('Raise the tax rate');

      const before = lower.head;
      lower.rewrite((repo) => repo.git('rebase', 'main'));
      await github.run(upper.rewrite((repo) => repo.git('rebase', '--onto', lower.head, before)));
      expect(upper.status?.state).toBe('failure');
    },
  );

  scenario("takes the trunk's settings, not those of the layer below", async () => {
    const github = await startShop();
    const upper = github.stack(github.open({ [SETTINGS]: 'enabled: false\n' }), BAD_SPEC);
    await github.run(upper.event('stacked'));
    expect(upper.status?.state).toBe('failure');
  });

  scenario('gets no credit for the work of the layer below', async () => {
    const github = await startShop();
    const plan = specOf('Modify `src/cart.ts`', 'Modify `src/gone.ts`');
    const upper = github.stack(github.open(cart(2)), { [SPEC]: plan });
    await upper.check();
    expect(upper.status?.state).toBe('failure');
  });

  scenario(
    'misses the files that the layer below takes away, even before it is rebased',
    async () => {
      const github = await startShop();
      const lower = github.open({ 'src/stock.ts': null });
      const plan = specOf('Add a count to `src/stock.ts`', 'Modify `src/cart.ts`');
      const upper = github.stack(lower, { [SPEC]: plan });
      lower.push({ 'src/cart.ts': null, 'src/basket.ts': cart(1)['src/cart.ts'] });
      await upper.check();
      expect(upper.botComment?.body).toMatch(/`src\/stock.ts` does not exist/);
      expect(upper.botComment?.body).toMatch(/`src\/cart.ts` does not exist[^]*src\/basket.ts/);
      expect(upper.status?.state).toBe('failure');
    },
  );

  scenario('answers for no former commit of a layer below that was rebased', async () => {
    const github = await startShop();
    const lower = github.open(BAD_SPEC);
    const upper = github.stack(lower, { 'docs/specs/tax.md': GOOD_SPEC[SPEC] });
    github.push(NEWS);
    lower.rewrite((repo) => repo.git('rebase', 'main'));
    await upper.check();
    expect(upper.status?.state).toBe('success');
  });

  scenario('takes no change of a trunk that it has merged for its own', async () => {
    const github = await startShop();
    const upper = github.stack(github.open(NEWS), { 'docs/specs/tax.md': GOOD_SPEC[SPEC] });
    github.push(BAD_SPEC);
    upper.rewrite((repo) => repo.git('merge', '--no-edit', 'main'));
    github.push({ [SPEC]: null });
    await upper.check();
    expect(upper.status?.state).toBe('success');
  });

  scenario('may tick what the layers below have done since they brought the plan', async () => {
    const github = await startShop();
    const plan = specOf('Modify `src/cart.ts`', 'Modify `src/stock.ts`');
    const middle = github.stack(github.open({ [SPEC]: plan }), cart(2));
    const upper = github.stack(middle, { [SPEC]: plan.replaceAll('[ ]', '[x]') });
    await upper.check();
    expect(upper.checkRuns[0].output.summary).toContain('1 of 2 planned files done');
  });

  scenario('has the files of the layers below, but not their specs or overlaps', async () => {
    const github = await startShop();
    const lower = github.open({
      'src/pricing/rules.ts': 'export {};\n',
      'docs/specs/[old] (1).md': specOf('Modify `src/gone.ts`', 'Modify `src/cart.ts`'),
    });
    const middle = github.stack(lower, { ...BAD_SPEC, ...cart(2) });
    const upper = github.stack(middle, { 'docs/specs/tax.md': specOf('Modify `src/cart.ts`') });
    await github.run(github.push(NEWS));
    const states = [lower, middle, upper].map(({ status }) => status?.state);
    expect([states, middle.comments, upper.comments]).toEqual([
      ['failure', 'success', 'success'],
      [],
      [],
    ]);
    expect(lower.botComment?.body).not.toContain('OPEN_PR_OVERLAP');

    const group = upper.enqueue(middle.enqueue(lower.enqueue()));
    await github.run(group);
    expect(github.statusOf(group.head)?.description).toMatch(/^#1, ahead in the queue/);
  });
});

scenario('the last entry of a merge queue is blocked while any entry ahead of it is', async () => {
  const { github, pull: blocked } = await startBlocked();
  const [second, last] = [NEWS, { 'TODO.md': 'Two\n' }].map((files) => github.open(files));
  const first = blocked.enqueue();
  const group = last.enqueue(second.enqueue(first));
  const { outputs } = await github.run(group);
  expect(github.statusOf(group.head)).toMatchObject({
    state: 'failure',
    description: expect.stringMatching(/^#1, ahead in the queue: 1 blocker/),
  });
  expect(outputs.status).toBe('NEEDS_ALIGNMENT');

  await blocked.say('writer', IGNORE);
  await github.run(group);
  expect(github.statusOf(group.head)?.state).toBe('success');

  // The entry is merged, and its branch is not deleted yet.
  blocked.comment('writer', '/align undo');
  github.state.repo.git('update-ref', 'refs/heads/main', first.head);
  await github.run(group);
  expect(github.statusOf(group.head)?.state).toBe('success');
});
