import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';
import { ConfigError, InfraError } from '../../core/errors.js';

const DEFAULT_TIMEOUT_SECONDS = 600;
const RETRY_DELAYS_MS = [500, 2000];

/** In a blobless clone, any command may fetch. */
const FAILED_FETCH =
  /^git (?:fetch|ls-remote) failed|promisor remote|unable to access|RPC failed|early EOF/;
const FINAL_ANSWER =
  /find remote ref|not our ref|unadvertised object|mismatched algorithms|object format|Authentication failed|could not read Username|repository .* not found/;

const FIXED_ENVIRONMENT = {
  // File names are data, never patterns.
  GIT_LITERAL_PATHSPECS: '1',
  GIT_GLOB_PATHSPECS: '0',
  GIT_ICASE_PATHSPECS: '0',
  // Otherwise `status` rewrites the index.
  GIT_OPTIONAL_LOCKS: '0',
  GIT_TERMINAL_PROMPT: '0',
  LC_ALL: 'C',
};

export interface GitProcess {
  child: ChildProcessWithoutNullStreams;
  /** Rejects unless git succeeds. */
  ended: Promise<void>;
  /** Waits for `result`, and stops git if that takes longer than the time limit. */
  inTime: <Result>(result: Promise<Result>) => Promise<Result>;
}

/** Every git process is started through this. */
export interface Git {
  /** Runs a command, and gives its standard output. */
  (args: readonly string[], options?: { input?: string }): Promise<Buffer>;
  start(args: readonly string[]): GitProcess;
}

export class GitError extends InfraError {
  constructor(
    command: string,
    readonly exitCode: number | null,
    readonly stderr: string,
  ) {
    super(`git ${command} failed: ${stderr.trim() || `exit code ${String(exitCode)}`}`);
  }
}

/** Tries again when a fetch was cut or failed, unless the server has given its final answer. */
export async function withRetries<Result>(attempt: () => Promise<Result>): Promise<Result> {
  for (const delay of RETRY_DELAYS_MS) {
    try {
      return await attempt();
    } catch (error) {
      const message = error instanceof GitError ? error.message : '';
      if (!FAILED_FETCH.test(message) || FINAL_ANSWER.test(message)) throw error;
      await sleep(delay);
    }
  }
  return attempt();
}

function timeoutSeconds({ PRE_GAUNTLET_GIT_TIMEOUT: typed }: NodeJS.ProcessEnv): number {
  const seconds = typed ? Number(typed) : DEFAULT_TIMEOUT_SECONDS;
  if (seconds > 0 && seconds <= 86_400) return seconds;
  throw new ConfigError('PRE_GAUNTLET_GIT_TIMEOUT must be a number of seconds, up to 86400.');
}

export function createGit(where: { directory: string; env: NodeJS.ProcessEnv }): Git {
  const env = { ...where.env, ...FIXED_ENVIRONMENT };
  const seconds = timeoutSeconds(env);

  function start(args: readonly string[]): GitProcess {
    const command = args.find((arg) => /^[a-z][a-z-]*$/.test(arg)) ?? '';
    const child = spawn('git', args, { cwd: where.directory, env });
    const stderr: Buffer[] = [];
    child.stderr.on('data', (chunk: Buffer) => stderr.push(chunk));
    // If git ends before it has read its input, its exit code tells why.
    child.stdin.on('error', () => undefined);
    const ended = new Promise<void>((resolve, reject) => {
      child.on('error', (error) => {
        reject(new InfraError(`Cannot run git (${error.message}). Install it and put it on PATH.`));
      });
      child.on('close', (exitCode) => {
        if (exitCode === 0) resolve();
        else reject(new GitError(command, exitCode, Buffer.concat(stderr).toString()));
      });
    });
    const inTime: GitProcess['inTime'] = (result) =>
      new Promise((resolve, reject) => {
        const timer = setTimeout(() => {
          child.kill('SIGKILL');
          // Git's own children may still hold the pipes open.
          for (const pipe of child.stdio) pipe?.destroy();
          const cure = 'If it needs longer, set PRE_GAUNTLET_GIT_TIMEOUT to more seconds.';
          reject(new InfraError(`git ${command} did not finish in ${seconds} s. ${cure}`));
        }, seconds * 1000);
        void result.then(resolve, reject).finally(() => {
          clearTimeout(timer);
        });
      });
    return { child, ended, inTime };
  }

  const run = (args: readonly string[], options?: { input?: string }): Promise<Buffer> =>
    withRetries(async () => {
      const { child, ended, inTime } = start(args);
      const stdout: Buffer[] = [];
      child.stdout.on('data', (chunk: Buffer) => stdout.push(chunk));
      child.stdin.end(options?.input);
      await inTime(ended);
      return Buffer.concat(stdout);
    });

  return Object.assign(run, { start });
}

/** For commands that answer "there is none" with exit code 1. */
export async function lineOrNull(output: Promise<Buffer>): Promise<string | null> {
  try {
    return (await output).toString().trim();
  } catch (error) {
    if (error instanceof GitError && error.exitCode === 1) return null;
    throw error;
  }
}
