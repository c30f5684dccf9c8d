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

/** Serves fetches, with filters and to a known token only, through `git http-backend`. */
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

  const settings = [
    '-c',
    'uploadpack.allowFilter=true',
    '-c',
    'uploadpack.allowAnySHA1InWant=true',
  ];
  const backend = spawn('git', [...settings, 'http-backend'], {
    stdio: ['pipe', 'pipe', 'ignore'],
    env: {
      ...GIT_ENV,
      GIT_PROJECT_ROOT: state.repo.dir,
      GIT_HTTP_EXPORT_ALL: '1',
      PATH_INFO: `/.git${service}`,
      QUERY_STRING: url.search.slice(1),
      REQUEST_METHOD: request.method,
      CONTENT_TYPE: request.headers['content-type'],
      HTTP_GIT_PROTOCOL: request.headers['git-protocol']?.toString(),
    },
  });
  // A backend that refuses the request ends without reading it, and its answer says why.
  backend.stdin.on('error', () => undefined).end(body);
  return fromCgi(await buffer(backend.stdout));
}

function fromCgi(output: Buffer): Reply {
  const end = output.indexOf('\r\n\r\n');
  const lines = output.subarray(0, end).toString().split('\r\n');
  const { Status = '200', ...headers } = Object.fromEntries(lines.map((line) => line.split(': ')));
  return { status: parseInt(Status), headers, content: output.subarray(end + 4) };
}
