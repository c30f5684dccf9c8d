import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import { InfraError } from '../../core/errors.js';

/** A git process that has started. `ended` rejects unless it succeeds. */
export interface GitProcess {
  child: ChildProcessWithoutNullStreams;
  ended: Promise<void>;
}

/** The one door to git. */
export interface Git {
  /** Runs a command, and gives its standard output. */
  (args: readonly string[], options?: { input?: string }): Promise<Buffer>;
  start(args: readonly string[]): GitProcess;
}

export class GitError extends InfraError {
  constructor(
    args: readonly string[],
    readonly exitCode: number | null,
    readonly stderr: string,
  ) {
    const command = args.find((arg) => /^[a-z][a-z-]*$/.test(arg)) ?? '';
    super(`git ${command} failed: ${stderr.trim() || `exit code ${String(exitCode)}`}`);
  }
}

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

export function createGit(where: { directory: string; env: NodeJS.ProcessEnv }): Git {
  const env = { ...where.env, ...FIXED_ENVIRONMENT };

  function start(args: readonly string[]): GitProcess {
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
        else reject(new GitError(args, exitCode, Buffer.concat(stderr).toString()));
      });
    });
    return { child, ended };
  }

  async function run(args: readonly string[], options?: { input?: string }): Promise<Buffer> {
    const { child, ended } = start(args);
    const stdout: Buffer[] = [];
    child.stdout.on('data', (chunk: Buffer) => stdout.push(chunk));
    child.stdin.end(options?.input);
    await ended;
    return Buffer.concat(stdout);
  }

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
