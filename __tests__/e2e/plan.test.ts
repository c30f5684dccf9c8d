import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { describe, expect, test } from '@jest/globals';
import { holdDebate } from '../../src/bot/subject/debate.js';
import type { InspectionRequest } from '../../src/engine/inspection.js';
import { createRedactor } from '../../src/core/redaction.js';
import { connectModel } from '../../src/integrations/model.js';
import { debate, type DebateRequest } from '../../src/engine/debate/debate.js';
import { parseJudgement, parsePlan } from '../../src/model/debate/replies.js';
import { renderDebate, withKnownRisks } from '../../src/report/debate.js';
import { bundlePath } from '../support/bundle.js';
import { checkRepo, grammars, settingsOf } from '../support/check.js';
import { AS_A_TERMINAL, runCli } from '../support/cli.js';
import { findings, type Provider, type Script, startModel } from '../support/model-server.js';
import { createRepo, GIT_ENV } from '../support/repo.js';
import { repositoryOf } from '../support/repository.js';

const SPEC = 'docs/prd/totals.md';

function shop() {
  const repo = createRepo({
    'src/cart.ts': 'export const cart = [];\n',
    '.planning/STATE.md': '- DEC-001: money is in cents\n',
  });
  repo.branch('work').commit({ [SPEC]: '# Totals\n\nThe cart (`src/cart.ts`) shows a total.\n' });
  return repo;
}
const untouched = shop();

function draft(name: string, file = 'src/cart.ts') {
  return `---\nphase: 1\nplan: 1\nwave: 1\nfiles_modified: [${file}]\n---\n
<tasks>
<task type="auto">
  <name>${name}</name>
  <files>${file}</files>
  <action>Modify ${file} to add the total.</action>
  <verify>Run the tests.</verify>
  <done>The total shows.</done>
</task>
</tasks>\n`;
}

function objection(title: string, more: object = {}) {
  return { severity: 'BLOCKER', title, message: 'Say how.', spec_quote: 'Run the tests.', ...more };
}

async function debating(script: Script, provider?: Provider, max_rounds = 3) {
  const server = await startModel(script, provider);
  const settings = await settingsOf({ model: server.settings, max_rounds });
  const request = {
    settings,
    grammars,
    base: { name: 'main', commit: untouched.git('rev-parse', 'main') },
    model: connectModel(settings.model!, {}, 'the-key'),
    redact: createRedactor({ secrets: [], patterns: [] }),
  } as InspectionRequest;
  const inspect = (partial: InspectionRequest) => checkRepo(untouched, { request: partial });
  const run = (more: Partial<DebateRequest> = {}) =>
    debate({ inspect, request, spec: SPEC, ...more });
  return { ...server, run, request };
}

describe.each(['anthropic', 'openai'] as const)('a debate over the protocol of %s', (provider) => {
  test('converges once the blocker is fixed, whatever warnings remain', async () => {
    const Critic = [
      findings(objection('Vague')),
      findings(objection('Long', { severity: 'WARNING' })),
    ];
    const { run, of } = await debating({ Builder: [draft('One'), draft('Two')], Critic }, provider);
    expect(await run()).toMatchObject({
      ending: 'approved',
      plan: draft('Two'),
      unconverged: null,
      usage: { requests: 4, input_tokens: 400 },
    });
    expect(of('Builder')[0].text).toMatch(/export const cart[^]*DEC-001[^]*shows a total/);
    expect(of('Builder')[1].text).toMatch(/<name>One[^]*BLOCKER: Vague/);
  });

  test('stops at the cap, and goes on from its last draft with guidance', async () => {
    const Critic = [...['A', 'B', 'C'].map((title) => findings(objection(title))), findings()];
    const { run, of } = await debating({ Builder: [draft('One')], Critic }, provider);
    const capped = await run();
    expect(capped).toMatchObject({
      ending: 'capped',
      unconverged: { rounds: 3, blockers: ['C: Say how.'] },
    });
    expect(withKnownRisks(capped)).toMatch(/<\/tasks>\n\n## Known Risks[^]*- C: Say how\.\n$/);

    const guided = await run({ after: capped, guidance: 'Use a unit test' });
    expect(guided).toMatchObject({
      ending: 'approved',
      rounds: { length: 4 },
      usage: { requests: 8 },
    });
    expect(of('Builder')[3].text).toMatch(/Use a unit test[^]*BLOCKER: C/);
    expect(of('Critic')[3].text).toContain('Use a unit test');
  });

  test('stalls when two rounds leave the same blockers', async () => {
    const Critic = [
      findings(objection('A'), objection('B')),
      findings(objection('b'), objection('A')),
    ];
    const { run } = await debating({ Builder: [draft('One')], Critic }, provider);
    expect(await run()).toMatchObject({ ending: 'stalled', rounds: { length: 2 } });
  });

  test('an auction has three Builders work at once, and refines the winner', async () => {
    const waiting: (() => void)[] = [];
    const Builder: Script['Builder'] = async ({ text }) => {
      await new Promise<void>((go) => waiting.push(go) === 3 && waiting.forEach((one) => one()));
      return draft(/Aim for the (\w+)/.exec(text)![1]);
    };
    const Judge = ['{"winner": 4}', '{"winner": 2, "reason": "Safest"}'];
    const { run, of } = await debating({ Builder, Judge, Critic: [findings()] }, provider);
    expect(await run({ auction: true })).toMatchObject({
      plan: draft('least'),
      auction: { winner: 2, reason: 'Safest' },
    });
    expect(of('Judge')[0].text).toMatch(/<name>smallest[^]*<name>least[^]*<name>cleanest/);
  });
});

test('a debate that swaps between two sets of blockers stalls', async () => {
  const Critic = [...'ABABAB'].map((title) => findings(objection(title)));
  const { run, of } = await debating({ Builder: [draft('One')], Critic }, 'openai', 6);
  expect(await run()).toMatchObject({ ending: 'stalled', rounds: { length: 3 } });
  expect(of('Critic')[2].text).toMatch(/BLOCKER: A[^]*BLOCKER: B/);
});

test('out of time, a debate ends with the last draft that was criticised', async () => {
  const clock = new AbortController();
  const Critic: Script['Critic'] = ({ text }) => {
    if (text.includes('<name>One')) return findings(objection('Vague'));
    clock.abort();
    return { hang: true };
  };
  const { run } = await debating({ Builder: [draft('One'), draft('Two')], Critic });
  const outcome = await run({ deadline: clock.signal });
  expect(outcome).toMatchObject({
    ending: 'out-of-time',
    plan: draft('One'),
    unconverged: { rounds: 1, blockers: ['Vague: Say how.'] },
  });
  expect(renderDebate(outcome)).toContain('1 blocker left after 1 round (the time ran out)');
});

test('the bot starts no debate that the job has no time for', async () => {
  const { request, requests } = await debating({ Builder: [draft('One')], Critic: [findings()] });
  const { reply, plan } = await holdDebate(
    {
      ...request,
      repository: repositoryOf(untouched),
      head: { name: 'work', commit: untouched.git('rev-parse', 'work') },
      now: new Date(Date.now() - 40 * 60_000),
    },
    { verb: 'plan', auction: false },
  );
  expect({ plan, requests }).toEqual({ plan: null, requests: [] });
  expect(reply).toContain('The time ran out');
});

test('a draft that modifies a missing file goes back although the Critic approves', async () => {
  const excused = draft('One', 'src/basket.ts').replace(
    '  <action>',
    '<!-- pre-gauntlet-ignore -->\n$&',
  );
  const { run, of } = await debating({ Builder: [excused, draft('Two')], Critic: [findings()] });
  const { rounds, ending } = await run();
  expect(rounds).toMatchObject([
    { remarks: [{ from: 'FILE_MISSING', severity: 'BLOCKER' }] },
    { remarks: [] },
  ]);
  expect(ending).toBe('approved');
  expect(of('Builder')[1].text).toMatch(/BLOCKER: .*src\/basket\.ts/);
});

test("the Critic's quotes are checked in the draft, the spec and the code", async () => {
  const reply = findings(
    objection('Invented', { spec_quote: 'Delete everything.' }),
    objection('Invented code', { path: 'src/cart.ts', code_quote: 'const total' }),
    objection('Spec', { severity: 'WARNING', spec_quote: 'shows a total' }),
    objection('Code', { severity: 'SUGGESTION', path: 'src/cart.ts', code_quote: 'const cart' }),
  );
  const { run } = await debating({ Builder: [draft('One')], Critic: [reply] });
  expect(await run()).toMatchObject({
    ending: 'approved',
    rounds: [{ remarks: [{ title: 'Spec' }, { title: 'Code' }] }],
    usage: { dropped_findings: 2 },
  });
});

test('the Critic looks things up, and its absences are checked', async () => {
  const reply = findings(
    objection('Absent', { severity: 'WARNING', absent: 'sumOf' }),
    objection('There', { absent: 'const cart' }),
  );
  const Critic: Script['Critic'] = [{ calls: [['read', { path: 'src/cart.ts' }]] }, reply];
  const { run, of } = await debating({ Builder: [draft('One')], Critic });
  expect((await run()).rounds).toMatchObject([{ remarks: [{ title: 'Absent' }] }]);
  expect(of('Critic')[1].results).toEqual(['1\texport const cart = [];']);
  expect(of('Builder')[0].tools).toEqual([]);
});

test("the reply keeps a model's text as text, and fits a comment", async () => {
  const Critic = [findings(objection('</details> @team', { message: '\n/align quit' }))];
  const Builder = [`${draft('One')}${'```\nA long plan.\n'.repeat(2000)}`];
  const reply = renderDebate(await (await debating({ Builder, Critic })).run(), 5000);
  expect(reply.length).toBeLessThanOrEqual(5000);
  expect(reply.match(/<\/details>/g)).toHaveLength(2);
  expect(reply).not.toMatch(/@team|^\/align/m);
  expect(reply).toMatch(/not approved[^]*\/align guide[^]*<name>One[^]*plan-path/);
});

test.each([
  [`\`\`\`markdown\n${draft('One')}\`\`\``, draft('One')],
  [`Here is the plan:\n\n\`\`\`\n${draft('One')}\`\`\`\n\nGood luck!`, draft('One')],
  [`Sure.\r\n${draft('One').replaceAll('\n', '\r\n')}`, draft('One')],
  ['```md\n# Plan\n```', '# Plan\n'],
  ['# Plan\n```sh\nmake\n```', '# Plan\n```sh\nmake\n```\n'],
  ['', undefined],
])('the plan in the reply %#', (reply, plan) => expect(parsePlan(reply)).toBe(plan));

test.each(['{"winner": 0}', '{"winner": 1.5}', '{"winner": true}', 'The second'])(
  'the judgement %s is refused',
  (reply) => expect(parseJudgement(reply, 3)).toBeUndefined(),
);

describe('pre-gauntlet plan', () => {
  async function plan(script: Script, args: string[], { repo = shop(), typed = '' } = {}) {
    const { settings, requests } = await startModel(script);
    repo.write({ '.github/pre-gauntlet.yml': JSON.stringify({ model: settings }) });
    const node = [...(typed ? [AS_A_TERMINAL] : []), bundlePath('cli')];
    const child = spawn(process.execPath, [...node, 'plan', '--spec', SPEC, ...args], {
      cwd: repo.dir,
      env: { ...GIT_ENV, PRE_GAUNTLET_API_KEY: 'the-key' },
      stdio: ['pipe', 'ignore', 'pipe'],
    });
    child.stdin.end(typed);
    const [stderr, [code]] = await Promise.all([text(child.stderr), once(child, 'close')]);
    const read = (path: string) => readFileSync(join(repo.dir, path), 'utf8');
    return { code, stderr, requests, read };
  }

  test('writes an approved plan beside the spec, and over no other', async () => {
    const repo = shop().write({ 'docs/prd/totals-PLAN.md': 'Mine' });
    const { code, stderr, read } = await plan(
      { Builder: [draft('One')], Critic: [findings()] },
      [],
      { repo },
    );
    expect(stderr).toContain('Round 1: 0 blockers');
    expect(code).toBe(0);
    expect(read('docs/prd/totals-2-PLAN.md')).toBe(draft('One'));
    expect(read('docs/prd/totals-PLAN.md')).toBe('Mine');
  });

  test.each([
    ['is not approved', findings(objection('Vague')), 2],
    ['loses its Critic', { status: 400 }, 5],
  ])('writes the last draft when it %s', async (_, reply, exitCode) => {
    const args = ['--out', 'plan.md', '--guidance', 'Keep it small'];
    const { code, read, requests } = await plan({ Builder: [draft('One')], Critic: [reply] }, args);
    expect(code).toBe(exitCode);
    expect(read('plan.md')).toBe(draft('One'));
    expect(requests[0].text).toContain('Keep it small');
  });

  test.each([
    ['what?\nf\n', 0, /Known Risks[^]*Vague/],
    ['g\nUse a unit test\n', 0, /<name>Guided[^]*<\/tasks>\n$/],
    ['a\n', 3, /<name>One[^]*<\/tasks>\n$/],
  ])('at the prompt, %j ends with %d', async (choice, exitCode, written) => {
    const isGuided = (request: { text: string }) => request.text.includes('Use a unit test');
    const script: Script = {
      Builder: (request) => draft(isGuided(request) ? 'Guided' : 'One'),
      Critic: (request) => (isGuided(request) ? findings() : findings(objection('Vague'))),
    };
    const repo = shop().write({ 'plan.md': 'Old' });
    const { code, read } = await plan(script, ['--out', 'plan.md'], {
      repo,
      typed: `y\n${choice}`,
    });
    expect(code).toBe(exitCode);
    expect(read('plan.md')).toMatch(written);
  });

  test('checks a draft against the phase that it will join', async () => {
    const repo = shop();
    repo.commit({ '.planning/phases/01-cart/01-01-PLAN.md': draft('Earlier') });
    const args = ['--out', '.planning/phases/01-cart/01-02-PLAN.md'];
    const { code, stderr } = await plan({ Builder: [draft('One')], Critic: [findings()] }, args, {
      repo,
    });
    expect(stderr).toContain('BLOCKER (PLAN_WAVE_CONFLICT)');
    expect(code).toBe(2);
  });

  test('refuses an existing --out before it spends anything', async () => {
    const { code, stderr, requests } = await plan({}, ['--out', 'src/cart.ts']);
    expect({ code, requests }).toEqual({ code: 4, requests: [] });
    expect(stderr).toContain('already exists');
  });

  test('says how to set a model', async () => {
    const { code, stderr } = await runCli(untouched.dir, ['plan', '--spec', SPEC]);
    expect(code).toBe(4);
    expect(stderr).toMatch(/model: .*PRE_GAUNTLET_API_KEY/);
  });
});
