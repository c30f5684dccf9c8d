import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { buffer } from 'node:stream/consumers';
import { answerGit, isGitRequest, type Reply, unzipped } from './git-http.js';
import { findOperation } from './openapi.js';
import { answerRest, rateLimitHeaders } from './rest.js';
import type { Answer } from './routes/route.js';
import type { State } from './state.js';
import type { Fault, LoggedRequest, Traffic, WrongAnswer } from './traffic.js';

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

function wrongReply(state: State, { message = 'Server Error', content, ...answer }: WrongAnswer) {
  const reply = jsonReply(state, { ...answer, json: { message } });
  return { ...reply, content: content ?? reply.content };
}

function send(response: ServerResponse, { status, headers, content }: Reply, fault?: Fault) {
  response.writeHead(status, headers);
  if (typeof fault !== 'string') return response.end(content);
  const half = Buffer.from(content).subarray(0, content.length / 2);
  return response.write(half, () => fault === 'cut' && response.destroy());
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
  const wrong = typeof fault === 'object' ? fault : undefined;
  if (wrong?.applied) await perform();
  const reply = wrong ? wrongReply(state, wrong) : await perform();
  logged.status = reply.status;
  if (!wrong && reply.status === 422) {
    traffic.mistakes.push(`${logged.method} ${logged.path}: ${reply.content}`);
  }
  await traffic.hooksAfter.take(logged)?.(logged);
  return { reply, fault };
}

/** Listens on loopback, and never keeps the process alive. */
export async function serve(state: State, traffic: Traffic) {
  const server = createServer(async (request, response) => {
    try {
      const { reply, fault } = await exchange(state, traffic, await read(state, request));
      send(response, reply, fault);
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
