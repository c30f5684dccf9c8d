import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text as bodyOf } from 'node:stream/consumers';
import { type Call, PROTOCOLS, type Turn } from './protocols.js';

export interface ModelRequest {
  url: string;
  /** The key or token that the program signed in with. */
  key: string | undefined;
  /** The whole request, as JSON. */
  body: string;
  /** The tools on offer. */
  tools: string[];
  /** How many rounds of tool calls have been answered. */
  round: number;
  /** A call of the tool whose name ends so, since each program adds a prefix of its own. */
  call: (name: string, input: Call['input']) => Call;
}

/** A text, tool calls, or an HTTP error. */
export type Script = (request: ModelRequest) => Turn | { status: number } | Promise<Turn>;

/** Streams scripted replies on loopback, in the protocol that the request's path asks for. */
export async function startScriptedModel(script: Script) {
  const requests: ModelRequest[] = [];
  const server = createServer(async (incoming, response) => {
    const { url = '', headers } = incoming;
    const body = await bodyOf(incoming);
    const protocol = PROTOCOLS.find(({ path }) => path.test(url));
    if (!protocol || body === '') return void response.writeHead(404).end('{}');
    const json = JSON.parse(body);
    const tools = protocol.tools(json);
    const request: ModelRequest = {
      url,
      key: (headers['x-api-key'] ??
        headers['x-goog-api-key'] ??
        headers.authorization?.slice('Bearer '.length)) as string | undefined,
      body,
      tools,
      round: protocol.round(json),
      call: (name, input) => ({ name: tools.find((tool) => tool.endsWith(name)) ?? name, input }),
    };
    requests.push(request);
    const turn = await script(request);
    if (typeof turn === 'object' && 'status' in turn) {
      const error = { type: 'error', code: turn.status, message: 'Scripted failure' };
      response.writeHead(turn.status, { 'content-type': 'application/json' });
      return void response.end(JSON.stringify({ type: 'error', error }));
    }
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    for (const event of protocol.events(turn, `id${requests.length}`)) {
      const name = 'type' in event ? `event: ${event.type}\n` : '';
      response.write(`${name}data: ${JSON.stringify(event)}\n\n`);
    }
    response.end(protocol.end);
  });
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  server.on('connection', (socket) => socket.unref());
  return {
    address: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    requests,
    /** All that left the machine. */
    sent: () => requests.map(({ body }) => body).join('\n'),
  };
}
