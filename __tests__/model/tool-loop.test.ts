import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, test } from '@jest/globals';
import { ANSWER_NOW } from '../../src/core/ports/model.js';
import { defaultSettings } from '../../src/engine/settings.js';
import { connectModel } from '../../src/integrations/model.js';
import { openModelSession } from '../../src/model/session.js';
import { type Call, findings, type Scripted, startModel } from '../support/model-server.js';
import { branchWith, CLASH, reviewer, SPEC, TEXT } from './reviewer.js';

const READ: Call = ['read', { path: 'src/orders.ts' }];
const READS = { calls: [READ] };
const untilTold =
  (reply: Scripted = READS) =>
  ({ tools }) =>
    tools.length > 0 ? reply : findings(CLASH);

describe.each(['anthropic', 'openai'] as const)('over the protocol of %s', (provider) => {
  test('the model looks things up, several at once, and all steps are counted', async () => {
    const calls: Call[] = [READ, ['search', { pattern: 'cents' }], ['list', { path: 'src' }]];
    const { run, requests } = await reviewer([{ calls }, READS, findings(CLASH)], { provider });
    const { change, all, raised } = await run();
    expect(all).toEqual(['WARN MODEL_FINDING src/orders.ts']);
    expect(raised('NOT_CHECKED').join()).not.toContain('look-ups');
    expect(requests[0].tools).toEqual(['read', 'search', 'list']);
    expect(requests[1].results).toEqual([
      expect.stringContaining('2\t  buyerEmail: string;'),
      'AGENTS.md:1: Money is in cents.',
      'src/orders.ts',
    ]);
    expect(change.review.usage).toMatchObject({
      ...{ requests: 3, input_tokens: 300 },
      ...{ cached_tokens: 120, output_tokens: 30 },
    });
  });

  test('each request only adds to the last, so that it can be cached', async () => {
    const { run, requests } = await reviewer([READS, READS, findings()], { provider });
    await run();
    const [second, third] = requests
      .slice(1)
      .map(({ body }) =>
        JSON.stringify(body.messages, (k, v) => (k === 'cache_control' ? undefined : v)),
      );
    expect(third.startsWith(second.slice(0, -1))).toBe(true);
  });

  test('a bad call is answered, and the review goes on', async () => {
    const calls: Call[] = [
      ['shell', {}],
      ['read', '{"path":'],
      ['read', { file: 'a' }],
    ];
    const { run, requests } = await reviewer([{ calls }, findings(CLASH)], { provider });
    expect((await run()).all).toEqual(['WARN MODEL_FINDING src/orders.ts']);
    expect(requests[1].results).toEqual([
      expect.stringMatching(/shell.*read, search, list/),
      expect.stringMatching(/input|path/),
      expect.stringContaining('missing or invalid: `path`'),
    ]);
  });

  test.each([
    ['requests', { review: { max_requests: 6 } }, READS, 5],
    ['tokens', { review: { max_total_tokens: 10_000 } }, { ...READS, inputTokens: 2000 }, 4],
    ['the window', { context_max_chars: 1000 }, { calls: Array(20).fill(READ) }, 3],
  ])('near the cap on %s, it is told to answer', async (_, settings, reply, count) => {
    const { run, requests } = await reviewer(untilTold(reply), { provider, settings });
    expect((await run()).all).toEqual(['WARN MODEL_FINDING src/orders.ts']);
    expect(requests).toHaveLength(count);
    expect(requests.at(-1).text.endsWith(ANSWER_NOW)).toBe(true);
  });

  test('a model that never stops reading is unavailable after 40 requests', async () => {
    const { run, requests } = await reviewer([READS], { provider });
    expect((await run()).of('MODEL_UNAVAILABLE')[0].message).toContain('review.max_requests');
    expect(requests).toHaveLength(40);
  });

  test('a malformed answer is asked for again without losing the look-ups', async () => {
    const { run, requests } = await reviewer([READS, 'Done!', findings(CLASH)], { provider });
    expect((await run()).of('MODEL_FINDING')).toHaveLength(1);
    expect(requests[2].results).toHaveLength(1);
  });

  test('a server without tool calls reviews from one request, and that is said', async () => {
    const refusal = { status: 400, message: 'This model does not support tools' };
    const { run } = await reviewer(untilTold(refusal), { provider });
    const { all, raised } = await run();
    expect(all).toEqual(['WARN MODEL_FINDING src/orders.ts']);
    expect(raised('NOT_CHECKED')).toContain(`INFO look-ups for the review of ${SPEC}`);
  });

  test('neither a binary file nor a cut through an emoji spoils a request', async () => {
    const repo = branchWith(TEXT, { 'a.dat': '\0\x01', 'b.txt': `x${'😀'.repeat(3000)}y\nlast\n` });
    const calls: Call[] = [
      ['read', { path: 'a.dat' }],
      ['read', { path: 'b.txt' }],
      ['search', { pattern: 'y$', path: 'b.txt' }],
    ];
    const { run, requests } = await reviewer([{ calls }, findings()], { provider, repo });
    await run();
    expect(requests[1].results).toEqual([
      expect.stringContaining('is not text'),
      expect.stringMatching(/clipped.*\n2\tlast$/),
      expect.stringMatching(/^b\.txt:1: …😀.*y \[clipped/),
    ]);
    expect(JSON.stringify(requests[1].body)).not.toMatch(/\\ud[89a-f]|\\u0000/);
  });
});

test('near the cap on time the model is told to answer, and at the cap it is given up', async () => {
  const settings = { review: { timeout_seconds: 4 } };
  const slow = async ({ tools }) => (tools.length > 0 ? sleep(100, READS) : { hang: true });
  const { run, requests } = await reviewer(slow, { settings });
  expect((await run()).of('MODEL_UNAVAILABLE')[0].message).toContain('review.timeout_seconds');
  expect(requests.at(-1).text.endsWith(ANSWER_NOW)).toBe(true);
});

test("Anthropic's cache is marked at the newest message, within its limit of four marks", async () => {
  const { run, requests } = await reviewer([...Array(6).fill(READS), findings()]);
  await run();
  for (const { body } of requests) {
    expect(body.messages.at(-1).content.at(-1).cache_control).toEqual({ type: 'ephemeral' });
    expect(JSON.stringify(body).match(/cache_control/g).length).toBeLessThanOrEqual(4);
  }
});

test('Gemini gets its thought signature back', async () => {
  const { run, requests } = await reviewer([READS, findings()], { provider: 'openai' });
  await run();
  expect(requests[1].body.messages.at(-2).tool_calls[0].extra_content).toEqual({
    google: { thought_signature: 'signature of call_1_0' },
  });
});

test('a model that takes tools only through the Responses API is asked there', async () => {
  const common = { id: 'r', created_at: 1, usage: { input_tokens: 1, output_tokens: 1 } };
  const call = { type: 'function_call', id: 'f', call_id: 'c', name: 'read' };
  const content = [{ type: 'output_text', text: findings(CLASH), annotations: [] }];
  const { run, requests } = await reviewer(
    [
      { status: 400, message: 'Function tools are not supported here. Use /v1/responses.' },
      { body: { output: [{ ...call, arguments: JSON.stringify(READ[1]) }], ...common } },
      { body: { output: [{ type: 'message', role: 'assistant', id: 'm', content }], ...common } },
    ],
    { provider: 'openai' },
  );
  expect((await run()).all).toEqual(['WARN MODEL_FINDING src/orders.ts']);
  expect(requests[2]).toMatchObject({ url: '/v1/responses', body: { store: false } });
  expect(requests[2].text).toContain('2\t  buyerEmail');
});

test('a look-up that fails for our own reasons ends the review', async () => {
  const { settings } = await startModel({ Judge: [READS, 'Fine'] });
  const model = connectModel({ ...settings, max_tokens: 9, timeout_seconds: 60 }, {}, 'key');
  const call = () => Promise.reject(new Error('git failed'));
  const tools = [{ name: 'read', description: '', inputSchema: { type: 'object' }, call }];
  const question = { subject: 'a', system: 'You are the Judge', text: 'Hi', parse: String, tools };
  await expect(openModelSession(model, defaultSettings()).ask(question)).rejects.toThrow(
    'git failed',
  );
});
