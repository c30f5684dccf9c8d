import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { realpath } from 'node:fs/promises';
import { join, relative } from 'node:path';
import { messageOf } from '../core/errors.js';
import type { CommandRequest, CommandResult, Runner } from '../core/ports/runner.js';
import { withoutRepository } from './git/environment.js';
import { OutputDigest } from './output-digest.js';

const WITHHELD_VARIABLE =
  /^(ACTIONS_(RUNTIME|ID_TOKEN|RESULTS|CACHE)_.*|GH_TOKEN|GITHUB_(TOKEN|ENV|OUTPUT|PATH|STATE|STEP_SUMMARY)|PRE_GAUNTLET_API_KEY)$/;

const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** How long a daemon that left the process group may hold the output open. */
const DRAIN_MS = 1000;

/**
 * The environment without our tokens, under any name, the runner's command files or a git hook's
 * variables, with which a build's own git commands would write to the user's index.
 * A provider's key that our model does not use is the project's own, and its build may need it.
 */
export function childEnvironment(
  env: NodeJS.ProcessEnv,
  { modelKey, hasInputs = false }: { modelKey: string | undefined; hasInputs?: boolean },
): NodeJS.ProcessEnv {
  const isWithheld = (name: string): boolean =>
    WITHHELD_VARIABLE.test(name) || (hasInputs && name.startsWith('INPUT_'));
  const variables = Object.entries(withoutRepository(env));
  const tokens = variables
    .filter(([name]) => isWithheld(name) && /(TOKEN|KEY)$/.test(name))
    .map(([, value]) => value?.trim());
  const secrets = new Set([...tokens, modelKey].filter(Boolean));
  return Object.fromEntries(
    variables.filter(([name, value]) => !isWithheld(name) && !secrets.has(value?.trim())),
  );
}

function killGroup({ pid }: ChildProcess): void {
  try {
    if (pid !== undefined) process.kill(-pid, 'SIGKILL');
  } catch {
    // The group has already ended.
  }
}

/** Runs `tidy` before a signal such as Ctrl-C ends this process, newest first. Gives its undoing. */
export function beforeStopping(tidy: () => void): () => void {
  const stop = (signal: NodeJS.Signals): void => {
    tidy();
    process.kill(process.pid, signal);
  };
  for (const signal of STOP_SIGNALS) process.prependOnceListener(signal, stop);
  return () => {
    for (const signal of STOP_SIGNALS) process.off(signal, stop);
  };
}

/** Waits for a detached child until `deadline`, and leaves none of its process group behind. */
export async function supervise(
  child: ChildProcess,
  deadline: AbortSignal,
): Promise<Pick<CommandResult, 'outcome' | 'exitCode'>> {
  let outcome: CommandResult['outcome'] = 'exited';
  const timeOut = (): void => {
    outcome = 'timed-out';
    killGroup(child);
  };
  deadline.addEventListener('abort', timeOut);
  // A detached child does not get the terminal's Ctrl-C.
  const release = beforeStopping(() => {
    killGroup(child);
  });
  child.on('exit', () => {
    deadline.removeEventListener('abort', timeOut);
    killGroup(child);
    setTimeout(() => {
      child.stdout?.destroy();
      child.stderr?.destroy();
    }, DRAIN_MS).unref();
  });
  try {
    const [exitCode] = (await once(child, 'close')) as [number | null];
    return { outcome, exitCode };
  } finally {
    deadline.removeEventListener('abort', timeOut);
    release();
  }
}

async function execute(
  command: CommandRequest,
  root: string,
  env: NodeJS.ProcessEnv,
): Promise<Omit<CommandResult, 'durationMs'>> {
  const cwd = await realpath(join(root, command.directory)).catch(() => undefined);
  if (cwd === undefined || relative(root, cwd).split('/')[0] === '..') {
    throw new Error(`${command.directory} is not a folder of the repository`);
  }
  const [program = '', ...args] = command.argv;
  const child = spawn(program, args, {
    cwd,
    env,
    detached: true,
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  const output = new OutputDigest(root, command.watchFor ?? []);
  for (const pipe of [child.stdout, child.stderr]) {
    const { write, end } = output.stream();
    pipe.setEncoding('utf8').on('data', write).on('end', end);
  }
  const deadline = AbortSignal.timeout(Math.ceil(command.timeoutSeconds * 1000));
  const ending = await supervise(child, deadline);
  return {
    ...ending,
    excerpt: output.excerpt(),
    errorLines: output.errorLines(),
    matchedLine: output.matchedLine,
  };
}

/** Runs commands under `root` without a shell. */
export function createRunner({ root, env }: { root: string; env: NodeJS.ProcessEnv }): Runner {
  return async (command) => {
    const started = performance.now();
    const result = await execute(command, await realpath(root), env).catch((error: unknown) => ({
      outcome: 'not-started' as const,
      exitCode: null,
      excerpt: messageOf(error),
      errorLines: [messageOf(error)],
      matchedLine: null,
    }));
    return { ...result, durationMs: Math.round(performance.now() - started) };
  };
}
