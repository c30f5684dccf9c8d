import { expect } from '@jest/globals';
import { MANY, ordering } from '../support/decided.js';
import type { PullRequest } from '../support/github/pull-request.js';
import { type Comment, timestamp } from '../support/github/state.js';
import { scenario } from '../support/scenario.js';
import {
  cart,
  GOOD_SPEC,
  idsIn,
  IGNORE,
  SPEC,
  specOf,
  startBlocked,
  startShop,
} from '../support/shop.js';

function touch(comment: Comment | undefined, seconds: number, body = comment?.body) {
  const updated_at = timestamp(Date.parse(comment?.created_at ?? '') + seconds * 1000);
  Object.assign(comment ?? {}, { body, updated_at });
}

async function stateAfterCheck(pull: PullRequest) {
  await pull.check();
  return pull.status?.state;
}

const COMMAND = ['sh', 'build.sh'];
const VARYING = { 'build.sh': 'echo "error: port $$ is taken"; exit 1' };

for (const [name, settings] of Object.entries({
  build: { build_command: COMMAND },
  validation: { validation_commands: [{ name: 'data', command: COMMAND }] },
})) {
  scenario(`an override of a ${name} whose output varies holds until base moves`, async () => {
    const github = await startShop(settings, VARYING);
    const pull = github.open(GOOD_SPEC);
    await pull.check();
    const [first] = idsIn(pull.botComment?.body);
    await pull.check();
    expect(pull.botComment?.body).not.toContain(first);
    await pull.say('writer', `/align ignore ${first} I KNOW THIS WILL BREAK`);
    expect(pull.status?.state).toBe('success');

    github.push({ 'other.ts': '' });
    expect(await stateAfterCheck(pull)).toBe('failure');
  });
}

scenario('a branch that repairs a build whose output varies passes in later runs too', async () => {
  const github = await startShop({ build_command: COMMAND }, VARYING);
  const pull = github.open({ ...GOOD_SPEC, ...cart(2), 'build.sh': 'true' });
  expect(await stateAfterCheck(pull)).toBe('success');
  await pull.say('writer', '/align check');
  expect(pull.status?.state).toBe('success');
});

scenario('an `ack` follows its spec through renames, and covers no other spec', async () => {
  const { pull } = await startBlocked();
  await pull.say('writer', '/align ack');
  pull.rewrite((repo) => {
    repo.git('mv', SPEC, 'docs/specs/amended.md');
    repo.git('commit', '--quiet', '--amend', '--no-edit');
  });
  expect(await stateAfterCheck(pull)).toBe('success');

  const reworded = specOf('Modify `src/cart.ts` to apply a coupon');
  pull.push({ 'docs/specs/amended.md': null, 'docs/specs/coupons.md': reworded });
  expect(await stateAfterCheck(pull)).toBe('success');
  expect(pull.botComment?.body).toContain('**acknowledged** by writer');

  pull.push({ 'docs/specs/copy.md': reworded });
  await pull.check();
  expect(pull.status?.description).toContain('1 blocker');
});

scenario('repairing some of 250 overridden blockers reopens none', async () => {
  const pull = (await startShop()).open(ordering(MANY));
  await pull.check();
  await pull.say('writer', IGNORE);
  pull.push(ordering(MANY.slice(1, -1)));
  expect(await stateAfterCheck(pull)).toBe('success');
});

scenario('text above the bot’s comment loses no decision, and is removed', async () => {
  const { pull } = await startBlocked();
  await pull.say('writer', IGNORE);
  const comment = pull.botComment;
  touch(comment, 60, `Please read:\n${comment?.body}`.replaceAll('\n', '\r\n'));
  expect(await stateAfterCheck(pull)).toBe('success');
  expect([pull.botComment, pull.replies]).toEqual([comment, []]);
});

scenario(
  'a ledger that another workflow echoes under the bot’s login decides nothing',
  async () => {
    const { github, pull } = await startBlocked();
    await pull.say('writer', IGNORE);
    const comment = pull.botComment;
    touch(comment, 60, `The description says:\n${comment?.body}`);
    github.state.roles.delete('writer');
    expect(await stateAfterCheck(pull)).toBe('failure');
  },
);

scenario('a command counts though GitHub dates its last change a second late', async () => {
  const { github, pull } = await startBlocked();
  const event = pull.comment('writer', IGNORE);
  touch(event.comment, 1);
  await github.run(event);
  expect(pull.status?.state).toBe('success');
});

scenario('an edited command changes nothing, and its writer is told so once', async () => {
  const { pull } = await startBlocked();
  const refused = await pull.say('writer', '/align ignore');
  const applied = await pull.say('writer', '/align check');
  const unread = ['writer', 'stranger'].map((login) => pull.comment(login, 'Hello').comment);
  for (const comment of [refused.comment, applied.comment, ...unread]) touch(comment, 60, IGNORE);
  await pull.check();
  expect(await stateAfterCheck(pull)).toBe('failure');
  const told = expect.stringMatching(/edited[^]*\/align ignore I KNOW/);
  expect(pull.replies.slice(1)).toEqual([told, told]);
});

scenario('an `update` without an edit is explained, and never recorded as a fix', async () => {
  const { github, pull } = await startBlocked();
  await pull.say('author', '/align update');
  await pull.check();
  expect(pull.replies).toEqual([expect.stringMatching(/settled nothing[^]*not been edited/)]);

  await pull.say('writer', '/align ack');
  github.push({ 'src/cart.ts': null });
  expect(await stateAfterCheck(pull)).toBe('failure');
  expect(pull.botComment?.body).not.toContain('**fixed**');
});
