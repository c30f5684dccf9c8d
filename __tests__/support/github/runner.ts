import { spawn } from 'node:child_process';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'yaml';
import { bundlePath } from '../bundle.js';
import { temporaryFolder } from '../repo.js';
import type { GitHubEvent } from './events.js';
import { repositoryJson } from './payloads.js';
import { API_PATH } from './server.js';
import type { Permissions, State } from './state.js';

/** Those of the workflow that `init` writes. */
export const PERMISSIONS: Permissions = {
  contents: 'read',
  statuses: 'write',
  checks: 'write',
  'pull-requests': 'write',
};

/** For a run that meets a stall: it gives up on a request or a fetch after about a second. */
export const IMPATIENT = {
  NODE_OPTIONS: `--import=${new URL('short-timeouts.js', import.meta.url)}`,
  GIT_HTTP_LOW_SPEED_TIME: '1',
};

export interface RunOptions {
  inputs?: Record<string, string>;
  env?: NodeJS.ProcessEnv;
  permissions?: Permissions;
  /** Kills the run. */
  signal?: AbortSignal;
}

/** Each run has a token of its own. */
export function issueToken(state: State, permissions = PERMISSIONS) {
  const token = `ghs_${`Loopback${state.nextId()}`.padEnd(36, 'x')}`;
  state.tokens.set(token, permissions);
  return token;
}

function readOnly(permissions: Permissions): Permissions {
  return Object.fromEntries(Object.keys(permissions).map((scope) => [scope, 'read']));
}

function inputVariables(token: string, given: Record<string, string> = {}) {
  const action = parse(readFileSync(new URL('../../../action.yml', import.meta.url), 'utf8'));
  const declared: Record<string, { default?: unknown }> = action.inputs;
  const unknown = Object.keys(given).find((name) => !(name in declared));
  if (unknown) throw new Error(`action.yml has no input ${unknown}`);
  return Object.fromEntries(
    Object.entries(declared).map(([name, input]) => [
      `INPUT_${name.toUpperCase()}`,
      given[name] ?? String(input.default ?? '').replace('${{ github.token }}', token),
    ]),
  );
}

/** The folders and files that a runner makes for a step, by the variables that name them. */
function runnerPaths(payload: object) {
  const root = temporaryFolder();
  const folder = (name: string) => mkdirSync(join(root, name), { recursive: true }) as string;
  const file = (name: string, text = '') => {
    writeFileSync(join(root, name), text);
    return join(root, name);
  };
  return {
    HOME: folder('home'),
    RUNNER_TEMP: folder('temp'),
    GITHUB_WORKSPACE: folder('workspace'),
    GITHUB_EVENT_PATH: file('event.json', JSON.stringify(payload)),
    GITHUB_OUTPUT: file('output'),
    GITHUB_STEP_SUMMARY: file('summary'),
    GITHUB_ENV: file('env'),
    GITHUB_PATH: file('path'),
    GITHUB_STATE: file('state'),
  };
}

function contextVariables(state: State, event: GitHubEvent) {
  const ref = event.ref ?? 'refs/heads/main';
  return {
    CI: 'true',
    GITHUB_ACTIONS: 'true',
    GITHUB_EVENT_NAME: event.name,
    GITHUB_REPOSITORY: state.fullName,
    GITHUB_REF: ref,
    // On `pull_request` it is a test merge, which is never the head.
    GITHUB_SHA: state.commitOf(ref) ?? 'f'.repeat(40),
    GITHUB_RUN_ID: String(state.nextId()),
    GITHUB_RUN_ATTEMPT: '1',
    GITHUB_SERVER_URL: state.url,
    GITHUB_API_URL: state.url + API_PATH,
    ACTIONS_RUNTIME_TOKEN: 'loopback-runtime-token',
  };
}

function outputsIn(text: string): Record<string, string> {
  const outputs = text.matchAll(/^(.+)<<(.+)\n([^]*?)\n\2$/gm);
  return Object.fromEntries([...outputs].map(([, name, , value]) => [name, value]));
}

/** Runs the Action's bundle as a runner would. */
export async function runAction(state: State, event: GitHubEvent, options: RunOptions) {
  const { permissions = PERMISSIONS, signal } = options;
  const token = issueToken(state, event.readOnly ? readOnly(permissions) : permissions);
  const paths = runnerPaths({ repository: repositoryJson(state), ...event.payload });
  const env = {
    PATH: process.env.PATH,
    GIT_CONFIG_NOSYSTEM: '1',
    ...paths,
    ...contextVariables(state, event),
    ...inputVariables(token, options.inputs),
    ...options.env,
  };
  const workspace = paths.GITHUB_WORKSPACE;
  const child = spawn(process.execPath, [bundlePath('action')], { cwd: workspace, env });
  signal?.addEventListener('abort', () => child.kill('SIGKILL'));
  let log = '';
  for (const stream of [child.stdout, child.stderr]) {
    stream.setEncoding('utf8').on('data', (text) => (log += text));
  }
  const code = await new Promise<number | null>((resolve) => child.on('close', resolve));
  return {
    ...{ code, log, token, workspace },
    temp: paths.RUNNER_TEMP,
    outputs: outputsIn(readFileSync(paths.GITHUB_OUTPUT, 'utf8')),
    summary: readFileSync(paths.GITHUB_STEP_SUMMARY, 'utf8'),
  };
}
