import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text as bodyOf } from 'node:stream/consumers';

export type Role = 'Reviewer' | 'Builder' | 'Critic' | 'Judge';
export type Provider = 'anthropic' | 'openai';

export interface ModelRequest {
  role: Role;
  url: string;
  key: string | undefined;
  system: string;
  /** All of the messages. */
  text: string;
  /** The names of the tools that are offered. */
  tools: string[];
  /** What the tools have answered so far. */
  results: string[];
  body: ReturnType<typeof JSON.parse>;
  maxTokens: number | undefined;
  maxCompletionTokens: number | undefined;
}

/** A tool's name, and its input: an object, or the text that the model wrote for one. */
export type Call = [name: string, input: object | string];

/** A reply's text, calls of tools, one that is cut off, an HTTP error, a whole body, or no answer at all. */
export type Scripted =
  | string
  | { calls: Call[]; inputTokens?: number }
  | { cutOff: string }
  | { status: number; message?: string; code?: string }
  | { body: object }
  | { hang: true };

/** For each role its replies in order, of which the last repeats, or a function of the request. */
export type Script = Partial<
  Record<Role, Scripted[] | ((request: ModelRequest) => Scripted | Promise<Scripted>)>
>;

export function findings(...list: object[]) {
  return JSON.stringify({ findings: list });
}

/** The text of a message's content, in any of the protocols. */
function plain(content): string {
  if (Array.isArray(content)) return content.map(plain).join('');
  return typeof content === 'object' ? plain(content?.text ?? content?.content ?? '') : content;
}

function resultsIn(messages): string[] {
  const parts = messages.flatMap((it) => (Array.isArray(it.content) ? it.content : it));
  return parts.filter((it) => it.role === 'tool' || it.type === 'tool_result').map(plain);
}

function toolCalls(url: string, calls: Call[], inputTokens: number, round: number) {
  const id = (index: number) => `call_${round}_${index}`;
  if (url.endsWith('/messages')) {
    return {
      type: 'message',
      content: calls.map(([name, input], at) => ({ type: 'tool_use', id: id(at), name, input })),
      stop_reason: 'tool_use',
      usage: { input_tokens: inputTokens - 60, cache_read_input_tokens: 60, output_tokens: 10 },
    };
  }
  const tool_calls = calls.map(([name, input], at) => ({
    id: id(at),
    function: { name, arguments: typeof input === 'string' ? input : JSON.stringify(input) },
    extra_content: { google: { thought_signature: `signature of ${id(at)}` } },
  }));
  const prompt_tokens_details = { cached_tokens: 60 };
  return {
    choices: [{ message: { tool_calls }, finish_reason: 'tool_calls' }],
    usage: { prompt_tokens: inputTokens, prompt_tokens_details, completion_tokens: 10 },
  };
}

function completion(url: string, text: string, cutOff: boolean) {
  if (url.endsWith('/messages')) {
    return {
      type: 'message',
      content: [{ type: 'text', text }],
      stop_reason: cutOff ? 'max_tokens' : 'end_turn',
      usage: { input_tokens: 100, output_tokens: 10 },
    };
  }
  return {
    choices: [{ message: { content: text }, finish_reason: cutOff ? 'length' : 'stop' }],
    usage: { prompt_tokens: 100, completion_tokens: 10 },
  };
}

/** Speaks Anthropic's Messages and OpenAI's chat completions on loopback. */
export async function startModel(script: Script, provider: Provider = 'anthropic') {
  const requests: ModelRequest[] = [];
  const of = (role: Role) => requests.filter((request) => request.role === role);
  const server = createServer(async (incoming, response) => {
    const body = JSON.parse(await bodyOf(incoming));
    const messages = body.messages ?? body.input;
    const system = plain(body.system ?? messages[0].content);
    const request = {
      role: /^You are the (\w+)/.exec(system)?.[1] as Role,
      url: incoming.url ?? '',
      key: (incoming.headers['x-api-key'] as string) ?? incoming.headers.authorization?.slice(7),
      system,
      text: messages
        .filter(({ role }) => role !== 'system')
        .map(({ content, output }) => plain(content ?? output ?? ''))
        .join('\n'),
      tools: (body.tools ?? []).map((tool) => tool.name ?? tool.function.name),
      results: resultsIn(messages),
      body,
      maxTokens: body.max_tokens,
      maxCompletionTokens: body.max_completion_tokens,
    };
    requests.push(request);
    const replies = script[request.role] ?? [{ status: 400 }];
    const reply = Array.isArray(replies)
      ? replies[Math.min(of(request.role).length, replies.length) - 1]
      : await replies(request);
    const send = (status: number, json: object) =>
      response
        .writeHead(status, { 'content-type': 'application/json', 'retry-after': '0' })
        .end(JSON.stringify(json));
    if (typeof reply === 'string') send(200, completion(request.url, reply, false));
    else if ('calls' in reply) {
      send(200, toolCalls(request.url, reply.calls, reply.inputTokens ?? 100, requests.length));
    } else if ('cutOff' in reply) send(200, completion(request.url, reply.cutOff, true));
    else if ('body' in reply) send(200, reply.body);
    else if ('status' in reply) {
      const { status, message = 'Scripted failure', code } = reply;
      send(status, { type: 'error', error: { type: 'error', message, code } });
    }
  });
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  server.on('connection', (socket) => socket.unref());
  const base_url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`;
  return { requests, of, settings: { provider, name: 'scripted', base_url } };
}
