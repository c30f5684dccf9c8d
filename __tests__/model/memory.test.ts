import { expect, test } from '@jest/globals';
import { type Call, findings } from '../support/model-server.js';
import { BLOCKING, branchWith, CLASH, ORDERS, reviewer, SPEC, TEXT } from './reviewer.js';

const titlesOf = ({ of }) => of('MODEL_FINDING').map(({ title }) => title);

test('a review lasts until something that it saw, read or searched for changes', async () => {
  const repo = branchWith(TEXT, { 'src/mail.ts': 'send();\n' });
  const calls: Call[] = [
    ['read', { path: 'src/mail.ts' }],
    ['search', { pattern: 'Receipt\\(' }],
  ];
  const { run, requests } = await reviewer(
    ({ results }) => (results.length > 0 ? findings(CLASH) : { calls }),
    { repo },
  );
  let { memo } = await run();
  for (const [files, isAskedAgain] of [
    [{ 'src/other.ts': 'other\n' }, false],
    [{ 'src/mail.ts': 'post();\n' }, true],
    [{ 'src/other.ts': 'new Receipt();\n' }, true],
    [{ 'AGENTS.md': 'Money is in pence.\n' }, true],
    [{ 'README.md': 'Hello\n' }, false],
  ]) {
    const before = requests.length;
    repo.commitOn('main', files);
    ({ memo } = await run(JSON.parse(JSON.stringify(memo))));
    expect([files, requests.length > before]).toEqual([files, isAskedAgain]);
  }
});

test.each([
  ['other words', { title: 'Duplicate', spec_quote: 'customerEmail' }],
  ['other code', { path: 'AGENTS.md', code_quote: 'Money' }],
  ['an absence', { code_quote: null, absent: 'sendReceipt' }],
])('a finding that comes back with %s is one finding, with its id', async (_, difference) => {
  const repo = branchWith();
  const { run } = await reviewer([findings(CLASH), findings({ ...CLASH, ...difference })], {
    repo,
  });
  const first = await run();
  repo.commit({ [SPEC]: `Draft\n\n${TEXT}` });
  const ids = ({ of }) => of('MODEL_FINDING').map(({ id }) => id);
  expect(ids(await run(first.memo))).toEqual(ids(first));
});

test('a finding stays while its evidence holds, whatever the next review says', async () => {
  const repo = branchWith();
  const milder = { ...CLASH, cost: 'slip', title: 'Milder' };
  const { run, requests } = await reviewer([findings(CLASH), findings(milder), findings()], {
    repo,
  });
  let last = await run();
  for (const opening of ['One', 'Two']) {
    repo.commit({ [SPEC]: `${opening}\n\n${TEXT}` });
    last = await run(last.memo);
    expect(titlesOf(last)).toEqual([CLASH.title]);
  }
  expect(requests[1].text).toMatch(/Last Review[^]*1\. .*The field exists/);
  repo.commitOn('main', { 'src/orders.ts': ORDERS.replace('buyerEmail', 'total') });
  expect(titlesOf(await run(last.memo))).toEqual([]);
});

test.each([
  ['Rename buyerEmail first.', []],
  ['Drop buyerEmail.', [CLASH.title]],
])('the model may withdraw a finding only with a real quote: %s', async (code_quote, left) => {
  const repo = branchWith();
  const repaired = [{ finding: 1, path: SPEC, code_quote }];
  const replies = [findings(CLASH), JSON.stringify({ findings: [], repaired })];
  const { run } = await reviewer(replies, { repo });
  const first = await run();
  repo.commit({ [SPEC]: `${TEXT}\nRename buyerEmail first.\n` });
  expect(titlesOf(await run(first.memo))).toEqual(left);
});

test('neither an outage nor a run without the model lowers a blocker', async () => {
  const repo = branchWith();
  const replies = [findings(CLASH), { status: 400 }, findings()];
  const { run, runWithoutModel } = await reviewer(replies, { repo, settings: BLOCKING });
  const blockers = ({ concerns }) =>
    concerns.filter(({ severity }) => severity === 'BLOCKER').map(({ rule }) => rule);
  const first = await run();
  repo.commit({ [SPEC]: `Draft\n\n${TEXT}` });

  const unasked = await runWithoutModel(first.memo);
  expect(unasked.of('MODEL_FINDING')).toMatchObject([
    { severity: 'BLOCKER', location: { line: 7 } },
  ]);
  expect(unasked.raised('NOT_CHECKED')).toContain(`INFO model review of ${SPEC}`);
  const outage = await run(unasked.memo);
  expect(blockers(outage).sort()).toEqual(['MODEL_FINDING', 'MODEL_UNAVAILABLE']);
  expect(blockers(await runWithoutModel(outage.memo))).toEqual(blockers(outage));
  expect(blockers(await run(outage.memo))).toEqual(['MODEL_FINDING']);
});
