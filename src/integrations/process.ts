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

/** Waits for the child, and leaves none of its process group behind. */
async function supervise(
  child: ChildProcess,
  timeoutSeconds: number,
): Promise<Pick<CommandResult, 'outcome' | 'exitCode'>> {
  let outcome: CommandResult['outcome'] = 'exited';
  const timer = setTimeout(() => {
    outcome = 'timed-out';
    killGroup(child);
  }, timeoutSeconds * 1000);
  // A detached child does not get the terminal's Ctrl-C.
  const stop = (signal: NodeJS.Signals): void => {
    killGroup(child);
    process.kill(process.pid, signal);
  };
  for (const signal of STOP_SIGNALS) process.once(signal, stop);
  child.on('exit', () => {
    clearTimeout(timer);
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
    clearTimeout(timer);
    for (const signal of STOP_SIGNALS) process.off(signal, stop);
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
  const ending = await supervise(child, command.timeoutSeconds);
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
