import { spawn } from 'node:child_process';
import type { IncomingMessage } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { gunzipSync } from 'node:zlib';
import { GIT_ENV } from '../repo.js';
import type { State } from './state.js';

export interface Reply {
  status: number;
  headers: Record<string, string>;
  content: string | Buffer;
}

const GIT_PATH = /^\/([^/]+\/[^/]+?)(?:\.git)?(\/info\/refs|\/git-upload-pack)$/;
const SERVICE_LINE = Buffer.from('001e# service=git-upload-pack\n0000');

export function isGitRequest(url: URL) {
  return GIT_PATH.test(url.pathname);
}

export function unzipped(request: IncomingMessage, body: Buffer) {
  return request.headers['content-encoding'] === 'gzip' ? gunzipSync(body) : body;
}

function mayRead(state: State, authorization = '') {
  const credentials = Buffer.from(authorization.replace(/^basic /i, ''), 'base64').toString();
  return state.tokens.get(credentials.split(':')[1])?.contents !== undefined;
}

/** Serves fetches, with filters and to a known token only, as git's smart HTTP protocol asks. */
export async function answerGit(
  state: State,
  request: IncomingMessage,
  url: URL,
  body: Buffer,
): Promise<Reply> {
  const [, repository, service] = GIT_PATH.exec(url.pathname) ?? [];
  if (!mayRead(state, request.headers.authorization)) {
    return { status: 401, headers: { 'www-authenticate': 'Basic realm="GitHub"' }, content: '' };
  }
  if (repository !== state.fullName) return { status: 404, headers: {}, content: 'Not found.' };

  const protocol = request.headers['git-protocol']?.toString();
  const isListing = service === '/info/refs';
  return {
    status: 200,
    headers: {
      'content-type': `application/x-git-upload-pack-${isListing ? 'advertisement' : 'result'}`,
    },
    content: isListing
      ? Buffer.concat([SERVICE_LINE, await advertisement(state, protocol)])
      : await uploadPack(state, protocol, [], body),
  };
}

/** In version 2 it names no reference, so one process serves all of a repository's fetches. */
async function advertisement(state: State, protocol?: string) {
  const advertise = () => uploadPack(state, protocol, ['--advertise-refs']);
  return protocol === 'version=2' ? (state.capabilities ??= await advertise()) : advertise();
}

function uploadPack(state: State, protocol: string | undefined, flags: string[], input?: Buffer) {
  const child = spawn(
    'git',
    [
      ...['-c', 'uploadpack.allowFilter=true', '-c', 'uploadpack.allowAnySHA1InWant=true'],
      ...['upload-pack', '--stateless-rpc', ...flags, state.repo.dir],
    ],
    { stdio: ['pipe', 'pipe', 'ignore'], env: { ...GIT_ENV, GIT_PROTOCOL: protocol } },
  );
  // If git refuses the request, it ends without reading it, and its answer says why.
  child.stdin.on('error', () => undefined).end(input);
  return buffer(child.stdout);
}
