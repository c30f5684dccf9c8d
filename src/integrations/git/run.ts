import { spawn } from 'node:child_process';
import { InfraError } from '../../domain/errors.js';

/** Runs git and gives its standard output. The one door to git. */
export type Git = (args: readonly string[], options?: { input?: string }) => Promise<Buffer>;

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
  // Otherwise `status` rewrites the index.
  GIT_OPTIONAL_LOCKS: '0',
  GIT_TERMINAL_PROMPT: '0',
  LC_ALL: 'C',
};

export function createGit(where: { directory: string; env: NodeJS.ProcessEnv }): Git {
  const env = { ...where.env, ...FIXED_ENVIRONMENT };
  return (args, { input } = {}) =>
    new Promise((resolve, reject) => {
      const child = spawn('git', args, { cwd: where.directory, env });
      const stdout: Buffer[] = [];
      const stderr: Buffer[] = [];
      child.stdout.on('data', (chunk: Buffer) => stdout.push(chunk));
      child.stderr.on('data', (chunk: Buffer) => stderr.push(chunk));
      child.on('error', (error) => {
        reject(new InfraError(`Cannot run git (${error.message}). Install it and put it on PATH.`));
      });
      child.on('close', (exitCode) => {
        if (exitCode === 0) resolve(Buffer.concat(stdout));
        else reject(new GitError(args, exitCode, Buffer.concat(stderr).toString()));
      });
      // If git ends before it has read its input, its exit code tells why.
      child.stdin.on('error', () => undefined).end(input);
    });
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
