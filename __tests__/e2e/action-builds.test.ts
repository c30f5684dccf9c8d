import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@jest/globals';
import { decodeLedger } from '../../src/bot/ledger-text.js';
import type { GitHub } from '../support/github/github.js';
import { type Files, temporaryFolder } from '../support/repo.js';
import { scenario } from '../support/scenario.js';
import { cart, GOOD_SPEC, idsIn, IGNORE, startShop } from '../support/shop.js';

/** A checked pull request, in a shop whose build counts its runs. */
async function startCounting(script = '') {
  const count = join(temporaryFolder(), 'count');
  const github = await startShop(
    { build_command: ['sh', 'build.sh'] },
    { 'build.sh': `echo >> ${count}\n${script}\n` },
  );
  const pull = github.open(GOOD_SPEC);
  await pull.check();
  return { github, pull, builds: () => readFileSync(count, 'utf8').length };
}

scenario('a pass is reused until base moves, or someone asks for a check', async () => {
  const { github, pull, builds } = await startCounting();
  await pull.say('writer', '/align help\n/align akc\n/align quit');
  expect([pull.status?.description, builds()]).toEqual([expect.stringMatching(/^Aborted/), 1]);
  await pull.say('writer', '/align check');
  expect([pull.status?.state, builds()]).toEqual(['success', 2]);

  github.push({ 'NEWS.md': 'One\n' });
  await pull.say('stranger', '/align check');
  await pull.say('stranger', '/align check');
  expect([pull.status?.state, builds()]).toEqual(['success', 3]);
});

scenario('a failure is reused with its id and its evidence', async () => {
  const { pull, builds } = await startCounting('echo "error: no such type"; exit 2');
  const ids = idsIn(pull.botComment?.body);
  await pull.say('writer', IGNORE);
  expect(pull.status?.state).toBe('success');
  await pull.say('writer', '/align undo');
  expect([pull.status?.state, builds(), idsIn(pull.botComment?.body)]).toEqual(['failure', 1, ids]);
  expect(pull.botComment?.body).toContain('error: no such type');
});

scenario('a stored failure holds no secret, and its override outlives the next build', async () => {
  const { github, pull, builds } = await startCounting('echo "error: password=hunter2x9"; exit 2');
  const { failed } = decodeLedger(pull.botComment.body, pull.number).head;
  expect(JSON.stringify(failed)).toMatch(/error: password=(?!hunter)/);
  await pull.say('writer', IGNORE);
  await github.run(github.push({ 'NEWS.md': 'One\n' }));
  expect([pull.status?.state, builds()]).toEqual(['success', 2]);
});

/** A pull request with drift. Base's build fails once it has a file `broken`. */
async function startDrifted() {
  const github = await startShop({ build_command: ['test', '!', '-e', 'broken'] });
  const pull = github.open(GOOD_SPEC);
  github.push(cart(2));
  return { github, pull };
}

/** A run reads the head's status after each check, just before it asks whether base has moved. */
function pushDuringBuilds(github: GitHub, ...pushes: Files[]) {
  github.traffic.before(
    'repos/list-commit-statuses-for-ref',
    () => github.push(pushes.shift()),
    pushes.length,
  );
}

scenario(
  'a base that breaks during the build is built again, and `ack` does not pass it',
  async () => {
    const { github, pull } = await startDrifted();
    pushDuringBuilds(github, { broken: '' });
    await pull.check();
    expect(pull.status?.description).toContain('2 blockers');
    await pull.say('writer', '/align ack');
    expect(pull.status?.state).toBe('failure');
  },
);

scenario('a pass is never recorded for a tip that was not built', async () => {
  const { github, pull } = await startDrifted();
  pushDuringBuilds(github, { 'NEWS.md': 'One\n' }, { broken: '' });
  await pull.check();
  expect(pull.status?.description).toContain('1 blocker');
  await pull.say('writer', '/align ack');
  expect(pull.botComment?.body).toContain('BASELINE_BUILD_FAILURE');
  expect(pull.status?.state).toBe('failure');
});
