import { once } from 'node:events';
import { createServer, type IncomingMessage } from 'node:http';
import type { AddressInfo } from 'node:net';
import { buffer } from 'node:stream/consumers';
import { answerGit, isGitRequest, type Reply, unzipped } from './git-http.js';
import { findOperation } from './openapi.js';
import { answerRest, rateLimitHeaders } from './rest.js';
import type { Answer } from './routes/route.js';
import type { State } from './state.js';
import type { LoggedRequest, Traffic } from './traffic.js';

export const API_PATH = '/api/v3';

/** A request that has been read and not yet acted on. */
interface Exchange {
  logged: LoggedRequest;
  perform(): Reply | Promise<Reply>;
}

function jsonReply(state: State, { status = 200, headers, json }: Answer): Reply {
  return {
    status,
    headers: { 'content-type': 'application/json', ...rateLimitHeaders(state), ...headers },
    content: JSON.stringify(json),
  };
}

async function read(state: State, request: IncomingMessage): Promise<Exchange> {
  const { method = 'GET', url: path = '/' } = request;
  const url = new URL(path, state.url);
  const bytes = unzipped(request, await buffer(request));
  if (isGitRequest(url)) {
    return {
      logged: { operation: bytes.includes('want ') ? 'git/fetch' : 'git/refs', method, path },
      perform: () => answerGit(state, request, url, bytes),
    };
  }
  const { operation, params } = findOperation(method, url.pathname.slice(API_PATH.length));
  const body = bytes.length > 0 ? JSON.parse(bytes.toString()) : undefined;
  const token = request.headers.authorization?.split(' ')[1] ?? '';
  const call = { state, url, params, query: Object.fromEntries(url.searchParams), body, token };
  return {
    logged: { operation, method, path, body },
    perform: () => jsonReply(state, answerRest(operation, method, call)),
  };
}

async function exchange(state: State, traffic: Traffic, { logged, perform }: Exchange) {
  traffic.requests.push(logged);
  await traffic.hooksBefore.take(logged)?.(logged);
  const fault = traffic.faults.take(logged);
  if (fault?.applied) await perform();
  const reply = fault
    ? jsonReply(state, { ...fault, json: { message: fault.message ?? 'Server Error' } })
    : await perform();
  logged.status = reply.status;
  if (!fault && reply.status === 422) {
    traffic.mistakes.push(`${logged.method} ${logged.path}: ${reply.content}`);
  }
  await traffic.hooksAfter.take(logged)?.(logged);
  return reply;
}

/** Listens on loopback, and never keeps the process alive. */
export async function serve(state: State, traffic: Traffic) {
  const server = createServer(async (request, response) => {
    try {
      const reply = await exchange(state, traffic, await read(state, request));
      response.writeHead(reply.status, reply.headers).end(reply.content);
    } catch (error) {
      // A run that was killed leaves its request unfinished, which is nobody's mistake.
      if (request.complete) traffic.mistakes.push(`${request.method} ${request.url}: ${error}`);
      response.writeHead(400).end();
    }
  });
  server.on('connection', (socket) => socket.unref());
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  state.url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return server;
}
