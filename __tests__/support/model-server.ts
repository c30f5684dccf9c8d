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
  maxTokens: number | undefined;
  maxCompletionTokens: number | undefined;
}

/** A reply's text, one that is cut off, an HTTP error, a whole body, or no answer at all. */
export type Scripted =
  | string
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

type Content = string | { text: string }[];

function plain(content: Content) {
  return typeof content === 'string' ? content : content.map((part) => part.text).join('');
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
    const messages: { role: string; content: Content }[] = body.messages;
    const system = plain(body.system ?? messages[0].content);
    const request = {
      role: /^You are the (\w+)/.exec(system)?.[1] as Role,
      url: incoming.url ?? '',
      key: (incoming.headers['x-api-key'] as string) ?? incoming.headers.authorization?.slice(7),
      system,
      text: messages
        .filter(({ role }) => role !== 'system')
        .map(({ content }) => plain(content))
        .join('\n'),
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
    else if ('cutOff' in reply) send(200, completion(request.url, reply.cutOff, true));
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
