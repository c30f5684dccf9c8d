import { once } from 'node:events';
import { createServer } from 'node:http';
import { type AddressInfo, connect } from 'node:net';
import { afterEach, expect, jest, test } from '@jest/globals';
import { defaultSettings } from '../../src/engine/settings.js';
import { connectModel } from '../../src/integrations/model.js';
import { openModelSession } from '../../src/model/session.js';
import { type Provider, type Script, startModel } from '../support/model-server.js';

async function asking(Judge: Script['Judge'], provider: Provider = 'openai', host = '127.0.0.1') {
  const { settings, requests } = await startModel({ Judge }, provider);
  const base_url = settings.base_url.replace('127.0.0.1', host);
  const limits = { max_tokens: 100, timeout_seconds: 60 };
  const session = openModelSession(
    connectModel({ ...settings, base_url, ...limits }, {}, 'key'),
    defaultSettings(),
  );
  const ask = () =>
    session.ask({ subject: 'a', system: 'You are the Judge', text: 'Hi', parse: String });
  return { ask, requests };
}

const openAi = (message, finish_reason, usage = {}) => ({
  body: { choices: [{ message, finish_reason }], usage },
});
const anthropic = (content, stop_reason) => ({
  body: { type: 'message', content, stop_reason, usage: { input_tokens: 1, output_tokens: 1 } },
});

test('a server that asks for max_completion_tokens gets it from then on', async () => {
  const message = "'max_tokens' is not supported. Use 'max_completion_tokens' instead.";
  const { ask, requests } = await asking(({ maxTokens }) =>
    maxTokens ? { status: 400, message } : 'Hello',
  );
  expect(await Promise.all([ask(), ask()])).toEqual(['Hello', 'Hello']);
  await ask();
  expect(requests).toHaveLength(5);
  expect(requests[4]).toMatchObject({ maxTokens: undefined, maxCompletionTokens: 100 });
});

const counted = { completion_tokens_details: { reasoning_tokens: 90 } };
const thinking = { type: 'thinking', thinking: 'Hm', signature: 's' };

test.each<[Provider, object]>([
  ['openai', openAi({ content: 'Hel' }, 'length', counted)],
  ['openai', openAi({ content: 'Hel', reasoning_content: 'Hm' }, 'length')],
  ['openai', { cutOff: '<think>Hm' }],
  ['openai', { cutOff: '' }],
  ['anthropic', anthropic([thinking, { type: 'text', text: 'Hel' }], 'max_tokens')],
])('a model that thinks its tokens away gets more: %s %j', async (provider, cut) => {
  const { ask, requests } = await asking(
    ({ maxTokens }) => (maxTokens > 100 ? 'Hello' : cut),
    provider,
  );
  expect([await ask(), await ask()]).toEqual(['Hello', 'Hello']);
  expect(requests.map(({ maxTokens }) => maxTokens)).toEqual([100, 20_100, 20_100]);
});

test('a model that does not think stays within max_tokens, and none gets more twice', async () => {
  for (const [cutOff, limits] of [
    ['Hel', [100, 100]],
    ['', [100, 20_100, 20_100]],
  ]) {
    const { ask, requests } = await asking([{ cutOff }]);
    await expect(ask()).rejects.toThrow('Raise `model.max_tokens`');
    expect(requests.map(({ maxTokens }) => maxTokens)).toEqual(limits);
  }
});

test.each<[Provider, object, string]>([
  ['anthropic', anthropic([], 'refusal'), 'refused'],
  ['openai', openAi({ content: null, refusal: 'No.' }, 'stop'), 'refused'],
  ['openai', openAi({ content: '' }, 'content_filter'), 'refused'],
  ['openai', { status: 400, code: 'content_filter' }, 'refused'],
  ['anthropic', anthropic([], 'model_context_window_exceeded'), 'Lower `context_max_chars`'],
  ['anthropic', { status: 400, message: 'prompt is too long' }, 'Lower `context_max_chars`'],
  ['openai', { status: 400, code: 'context_length_exceeded' }, 'Lower `context_max_chars`'],
  ['openai', { status: 413 }, 'Lower `context_max_chars`'],
  ['openai', { status: 400, message: 'max_tokens is too large' }, 'Lower `model.max_tokens`'],
  ['anthropic', { status: 400, message: 'Your credit balance is too low' }, 'Add credit'],
  ['openai', { status: 429, code: 'insufficient_quota' }, 'Add credit'],
  ['openai', { status: 402 }, 'Add credit'],
  ['openai', { status: 429, message: 'Rate limit reached. See billing.' }, 'Try again later'],
])('%s answers %j, and the advice has "%s"', async (provider, reply, advice) => {
  const { ask } = await asking([reply], provider);
  await expect(ask()).rejects.toThrow(advice);
});

/** Loopback under a name that the proxy rules do not know as loopback. */
const REMOTE = '[::ffff:7f00:1]';

async function startProxy() {
  const tunnels: string[] = [];
  const proxy = createServer().on('connect', ({ url }, client) => {
    tunnels.push(url);
    const upstream = connect(Number(url.split(':').at(-1)), '127.0.0.1').unref();
    client.unref().write('HTTP/1.1 200 OK\r\n\r\n');
    client.pipe(upstream).pipe(client);
  });
  await once(proxy.listen(0, '127.0.0.1').unref(), 'listening');
  const HTTP_PROXY = `http://127.0.0.1:${(proxy.address() as AddressInfo).port}`;
  jest.replaceProperty(process, 'env', { HTTP_PROXY });
  return tunnels;
}

afterEach(() => {
  jest.restoreAllMocks();
});

test.each<Provider>(['anthropic', 'openai'])('%s is reached through a proxy', async (provider) => {
  const tunnels = await startProxy();
  expect(await (await asking(['Hello'], provider, REMOTE)).ask()).toBe('Hello');
  expect(tunnels).toEqual([expect.stringContaining(REMOTE)]);
});

test('a model on this machine is reached without the proxy', async () => {
  const tunnels = await startProxy();
  expect(await (await asking(['Hello'])).ask()).toBe('Hello');
  expect(tunnels).toEqual([]);
});
