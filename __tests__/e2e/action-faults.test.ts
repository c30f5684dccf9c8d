import { join } from 'node:path';
import { describe, expect } from '@jest/globals';
import { IMPATIENT } from '../support/github/runner.js';
import type { Fault, LoggedRequest } from '../support/github/traffic.js';
import { temporaryFolder } from '../support/repo.js';
import { scenario } from '../support/scenario.js';
import {
  BAD_SPEC,
  cart,
  GOOD_SPEC,
  IGNORE,
  SPEC,
  specOf,
  startBlocked,
  startShop,
} from '../support/shop.js';

const LIMITED: Fault = { status: 403, message: 'Slow down', headers: { 'retry-after': '3600' } };

describe('an answer that is not whole', () => {
  scenario.each<[string, Fault]>([
    ['is cut', 'cut'],
    ['stalls', 'stall'],
    ['is empty', { status: 200, content: '' }],
  ])('is asked for again if it %s', async (_name, fault) => {
    const github = await startShop();
    const pull = github.open(BAD_SPEC);
    github.traffic.fail('pulls/list-files', fault);
    github.traffic.fail('pulls/get', fault);
    expect((await pull.check({ env: fault === 'stall' ? IMPATIENT : {} })).code).toBe(0);
    expect(pull.status?.state).toBe('failure');
  });

  scenario.each([false, true])('is noticed by the number of files (fork: %s)', async (fork) => {
    const github = await startShop();
    const pull = github.open({ ...BAD_SPEC, ...cart(2) }, { fork });
    const content = JSON.stringify([{ filename: 'src/cart.ts', status: 'modified' }]);
    github.traffic.fail('pulls/list-files', { status: 200, content });
    await pull.check();
    expect(pull.status?.state).toBe('failure');
  });

  scenario('fails a sweep, where paging would read a 409 as no pull requests', async () => {
    const github = await startShop();
    github.traffic.fail('pulls/list', { status: 409 });
    expect((await github.run(github.push(cart(2)))).code).toBe(1);
  });
});

scenario('an anchor outlives a head without the spec', async () => {
  const { github, pull } = await startBlocked();
  await github.run(pull.push({ [SPEC]: null, 'NEWS.md': 'One\n' }));
  pull.rewrite((repo) => repo.git('rebase', 'main'));
  await github.run(pull.push(GOOD_SPEC));
  expect(pull.status?.state).toBe('failure');
});

scenario('a sweep that GitHub cuts short fails its job', async () => {
  const github = await startShop();
  [GOOD_SPEC, GOOD_SPEC].forEach((files) => github.open(files));
  github.traffic.fail('issues/add-labels', { status: 403, message: 'API rate limit exceeded' });
  const run = await github.run(github.push(cart(2)));
  expect(run.code).toBe(1);
  expect(run.log).toContain('stopped with 1 pull request to go');
});

scenario('an undo that meets a fault leaves neither status nor job green', async () => {
  const { github, pull } = await startBlocked();
  await pull.say('writer', IGNORE);
  const undo = pull.comment('writer', '/align undo');
  const isPermission = ({ path }: LoggedRequest) => path.endsWith('/permission');
  const endOf = async (event = undo, options = {}) => {
    github.state.addStatus(pull.head, { state: 'success', context: 'Pre-Gauntlet' });
    const { code } = await github.run(event, options);
    return [pull.status?.state, code];
  };

  github.traffic.fail(isPermission, LIMITED, 2);
  expect(await endOf()).toEqual(['error', 1]);
  expect(await endOf({ ...undo, ...pull.event() })).toEqual(['error', 1]);
  github.traffic.fail('pulls/get', LIMITED);
  expect(await endOf()).toEqual(['error', 1]);
  github.traffic.fail('repos/create-commit-status', LIMITED);
  expect(await endOf()).toEqual(['error', 1]);
  const env = { RUNNER_TEMP: join(temporaryFolder(), 'missing') };
  expect(await endOf(undo, { env })).toEqual(['error', 1]);
  expect(pull.status?.description).toContain('temporary folder');

  const killer = new AbortController();
  github.traffic.before('git/refs', () => killer.abort());
  expect(await endOf(undo, { signal: killer.signal })).toEqual(['pending', null]);
});

describe('a locked conversation', () => {
  scenario('leaves a pass with a warning a pass, and is named as the cause', async () => {
    const github = await startShop();
    const pull = github.open({ 'docs/specs/coupons.md': specOf('Create `src/cart.ts`') });
    pull.data.locked = true;
    const run = await pull.check();
    expect([run.code, pull.status?.state, pull.comments]).toEqual([0, 'success', []]);
    expect(run.log).toMatch(/::warning::The conversation is locked/);
    expect(run.log).not.toContain('pull-requests: write');
  });

  scenario('still obeys commands, and records them once it is unlocked', async () => {
    const { pull } = await startBlocked();
    pull.data.locked = true;
    const { comment } = await pull.say('writer', `${IGNORE}\n/align help`);
    expect([pull.status?.state, comment.reactions]).toEqual(['success', []]);
    pull.data.locked = false;
    await pull.check();
    expect([pull.status?.state, comment.reactions.length]).toEqual(['success', 1]);
  });
});
