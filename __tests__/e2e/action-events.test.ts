import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect } from '@jest/globals';
import { DISPATCH, SCHEDULE } from '../support/github/events.js';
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

/** A shop whose build counts its runs. */
async function startCounting() {
  const count = join(temporaryFolder(), 'count');
  const github = await startShop(
    { build_command: ['sh', 'build.sh'] },
    { 'build.sh': `echo >> ${count}\n` },
  );
  return { github, builds: () => readFileSync(count, 'utf8').length };
}

scenario(
  'a retargeted draft is checked against its new base; drafts and closed ones carry no label',
  async () => {
    const github = await startShop();
    const pull = github.open(GOOD_SPEC, { draft: true, labels: ['adversary:pass'] });
    github.push(cart(2), { branch: 'release/2' });
    await github.run(pull.retarget('release/2'));
    expect([pull.status?.state, pull.labels]).toEqual(['failure', []]);
    const late = pull.setDraft(false);
    pull.labels.push('adversary:pass', 'adversary:pending', 'bug');
    pull.close({ merged: true });
    const { writes, outputs } = await github.run(late);
    expect(writes.map(({ operation }) => operation)).toEqual(Array(2).fill('issues/remove-label'));
    expect([pull.labels, outputs]).toEqual([['bug'], {}]);
  },
);

scenario('pull requests that share a head get the worse status until one closes', async () => {
  const github = await startShop();
  const passing = github.open(GOOD_SPEC);
  github.push(cart(2), { branch: 'release' });
  const blocked = github.open(null, { base: 'release', from: passing.head });
  await github.run(DISPATCH, { inputs: { 'pull-request': '1' } });
  expect(passing.status?.description).toMatch(/^#2: 1 blocker/);
  await github.run(blocked.close());
  expect(passing.status?.state).toBe('success');
});

scenario("the merge queue keeps the decisions, and writes only on the group's head", async () => {
  const { github, pull } = await startBlocked();
  await pull.say('writer', IGNORE);
  const group = pull.enqueue();
  const { writes } = await github.run(group);
  expect(writes.map(({ operation }) => operation)).toEqual([
    'repos/create-commit-status',
    'checks/create',
  ]);
  expect(github.statusOf(group.head)?.state).toBe('success');

  github.push(cart(3));
  const next = pull.enqueue();
  await github.run(next);
  expect([github.statusOf(next.head)?.state, pull.status?.state]).toEqual(['failure', 'success']);
});

scenario.each([
  ['an event that it does not know', { name: 'release', payload: {} }, {}, /`release`/],
  ['a shard out of range', SCHEDULE, { shard: '5/4' }, /`shard`/],
  ['a number that is none', DISPATCH, { 'pull-request': 'x' }, /`pull-request`/],
])('refuses %s', async (_name, event, inputs, message) => {
  const run = await (await startShop()).run(event, { inputs });
  expect(run).toMatchObject({ code: 1, outputs: { status: 'CONFIG_ERROR' }, requests: [] });
  expect(run.log).toMatch(message);
});

describe('a sweep', () => {
  scenario('builds once, and writes nothing where nothing changed', async () => {
    const { github, builds } = await startCounting();
    const pulls = [GOOD_SPEC, BAD_SPEC, GOOD_SPEC].map((files) => github.open(files));
    const other = github.open(cart(5));
    const first = await github.run(github.push({ 'NEWS.md': 'One\n' }));
    expect(pulls.map(({ status }) => status?.state)).toEqual(['success', 'failure', 'success']);
    expect([builds(), other.status]).toEqual([1, undefined]);
    expect(JSON.stringify(first.writes)).not.toContain('"state":"pending"');

    const second = await github.run(github.push({ 'NEWS.md': 'Two\n' }));
    expect(second.writes).toEqual([]);
    expect(second.requests).toHaveLength(1 + 3 * pulls.length);
  });

  scenario('fetches no more for three pull requests that drift than for one', async () => {
    const fetchesFor = async (...names: string[]) => {
      const version = (mark: number) =>
        Object.fromEntries(names.map((name) => [`src/${name}.ts`, `${name}(${mark});\n`]));
      const github = await startShop(undefined, version(1));
      const pulls = names.map((name) =>
        github.open({ [SPEC]: specOf(`Modify \`src/${name}.ts\``) }),
      );
      const { fetches } = await github.run(github.push(version(2)));
      expect(pulls.map(({ status }) => status?.state)).toEqual(names.map(() => 'failure'));
      return fetches;
    };
    expect(await fetchesFor('a', 'b', 'c')).toBe(await fetchesFor('a'));
  });

  scenario('on a schedule repairs statuses and labels, but keeps off a run in flight', async () => {
    const github = await startShop();
    const [stuck, running] = [github.open(cart(2)), github.open(GOOD_SPEC)];
    const missing = github.open(cart(3));
    const closed = github.open(GOOD_SPEC, { labels: ['adversary:pass'] });
    closed.close();
    github.state.addStatus(stuck.head, { state: 'pending', context: 'Pre-Gauntlet' });
    github.state.elapse(2);
    github.state.addStatus(running.head, { state: 'pending', context: 'Pre-Gauntlet' });
    github.state.elapse(9);
    await github.run(SCHEDULE);
    const states = [stuck, running, missing].map(({ status }) => status?.state);
    expect([states, closed.labels]).toEqual([['success', 'pending', 'success'], []]);
  });

  scenario('takes only its shard, and goes on past what it cannot read', async () => {
    const github = await startShop();
    const pulls = ['a', 'b', 'c'].map((name) =>
      github.open({ [`docs/specs/${name}.md`]: specOf() }),
    );
    github.traffic.fail('issues/list-comments', { status: 410 });
    github.traffic.fail(({ path }) => path.includes('state=closed'), { status: 410 });
    const run = await github.run(SCHEDULE, { inputs: { shard: '1/2' } });
    expect(pulls.map(({ status }) => status?.state)).toEqual(['success', undefined, undefined]);
    expect(run.code).toBe(1);
  });

  scenario('stops before the rate limit is used up', async () => {
    const github = await startShop();
    const pulls = [github.open(GOOD_SPEC), github.open(GOOD_SPEC)];
    github.state.rateLimit.remaining = 105;
    const run = await github.run(SCHEDULE);
    expect(pulls.map(({ status }) => status?.state)).toEqual([undefined, 'success']);
    expect(run.log).toMatch(/::warning::.*rate limit/);
  });
});

describe('a run that is overtaken', () => {
  const isVerdict = ({ operation, body }: { operation: string; body?: unknown }) =>
    operation === 'repos/create-commit-status' && !JSON.stringify(body).includes('pending');

  scenario('by a push to base redoes the git rules and builds the new tip', async () => {
    const { github, builds } = await startCounting();
    const pull = github.open(GOOD_SPEC);
    github.traffic.before(isVerdict, () => github.push(cart(2)));
    await pull.check();
    expect([pull.status?.state, builds()]).toEqual(['failure', 2]);
  });

  scenario('by another run leaves one comment', async () => {
    const github = await startShop();
    const pull = github.open(BAD_SPEC);
    github.traffic.before('issues/create-comment', () => pull.check());
    await pull.check();
    expect([pull.status?.state, pull.comments.length]).toEqual(['failure', 1]);
  });

  scenario(
    'and killed leaves what the next can finish; no command covers what is being listed',
    async () => {
      const { github, pull } = await startBlocked();
      const killer = new AbortController();
      github.traffic.after('issues/update-comment', () => killer.abort());
      const { comment } = await pull.say('writer', IGNORE, { signal: killer.signal });
      expect(pull.status?.state).toBe('pending');
      github.state.elapse(11);
      await github.run(SCHEDULE);
      expect([pull.status?.state, comment.reactions.length]).toEqual(['success', 1]);

      github.push(cart(3));
      github.traffic.before('issues/update-comment', () => pull.comment('writer', IGNORE));
      await pull.check();
      expect(pull.status?.state).toBe('failure');
    },
  );

  scenario('again and again ends in an error', async () => {
    const github = await startShop();
    const pull = github.open(GOOD_SPEC);
    github.traffic.before(isVerdict, () => pull.push({}), 4);
    expect((await pull.check()).code).toBe(1);
    expect([pull.status?.state, pull.labels]).toEqual(['error', []]);
  });
});
