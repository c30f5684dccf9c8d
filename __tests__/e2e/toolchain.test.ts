import { expect } from '@jest/globals';
import { scenario } from '../support/scenario.js';
import { cart, GOOD_SPEC, startShop } from '../support/shop.js';

scenario(
  'after a failed toolchain step, only a check that needs a command is an error',
  async () => {
    const github = await startShop({ build_command: ['true'] });
    const [withSpec, without] = [github.open(GOOD_SPEC), github.open(cart(2))];
    const inputs = { 'toolchain-status': 'failure' };

    await without.check({ inputs });
    expect(without.status?.state).toBe('success');
    await withSpec.check({ inputs });
    expect(withSpec.status).toMatchObject({
      state: 'error',
      description: expect.stringContaining('step of the workflow failed'),
    });

    await withSpec.check({ inputs: { 'toolchain-status': 'success' } });
    expect(withSpec.status?.state).toBe('success');
  },
);

scenario('a program that is not installed blocks, and base is not blamed', async () => {
  const pull = (await startShop({ build_command: ['no-such-program'] })).open(GOOD_SPEC);
  await pull.check();
  expect(pull.status?.state).toBe('failure');
  expect(pull.botComment?.body).toContain('The build cannot start');
  expect(pull.botComment?.body).not.toContain('already broken');
});
