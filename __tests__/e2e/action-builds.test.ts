import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@jest/globals';
import { decodeLedger } from '../../src/bot/ledger-text.js';
import { temporaryFolder } from '../support/repo.js';
import { scenario } from '../support/scenario.js';
import { GOOD_SPEC, idsIn, IGNORE, startShop } from '../support/shop.js';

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
