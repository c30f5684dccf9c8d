import { spawn } from 'node:child_process';
import { rmSync } from 'node:fs';
import { mkdir, mkdtemp, realpath, symlink, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import type { AgentProgram, Tool } from '../../core/ports/model.js';
import { beforeStopping, childEnvironment, supervise } from '../process.js';
import { type Ending, type Launch, type Program, TOKEN_VARIABLE, USAGE_FILE } from './program.js';
import { serveTools } from './tool-server.js';
import { readIfThere } from './user-files.js';

/** A program on this machine, with the user's environment. */
export interface Installation {
  name: AgentProgram;
  path: string;
  env: NodeJS.ProcessEnv;
}

interface Job {
  prompt: string;
  tools: readonly Tool[];
  /** Ends the program. Its reason is thrown. */
  ended: AbortSignal;
}

async function inScratchFolder<Result>(use: (folder: string) => Promise<Result>): Promise<Result> {
  const folder = await mkdtemp(join(await realpath(tmpdir()), 'pre-gauntlet-agent-'));
  const remove = (): void => {
    rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
  };
  const release = beforeStopping(remove);
  try {
    return await use(folder);
  } finally {
    remove();
    release();
  }
}

async function furnish(scratch: string, { files = {}, links = {} }: Launch): Promise<void> {
  for (const path of Object.keys({ ...files, ...links })) {
    await mkdir(dirname(join(scratch, path)), { recursive: true });
  }
  for (const [path, text] of Object.entries(files)) await writeFile(join(scratch, path), text);
  for (const [path, target] of Object.entries(links)) await symlink(target, join(scratch, path));
}

function environmentOf(
  { keyVariables }: Program,
  env: NodeJS.ProcessEnv,
  cwd: string,
): NodeJS.ProcessEnv {
  const keys = Object.entries(env).filter(([variable]) => keyVariables.includes(variable));
  const direct = [env.no_proxy ?? env.NO_PROXY, '127.0.0.1'].filter(Boolean).join(',');
  return {
    ...childEnvironment(env, { modelKey: undefined, hasInputs: true }),
    // Its own key stays, even if we use the same one.
    ...Object.fromEntries(keys),
    PWD: cwd,
    // The temporary folder may lie inside a repository.
    GIT_CEILING_DIRECTORIES: dirname(cwd),
    // A proxy could not reach our tools, and must not see their token.
    NO_PROXY: direct,
    no_proxy: direct,
  };
}

/** Runs the program once in an empty folder, and leaves no process, server or folder behind. */
export async function runProgram(
  program: Program,
  { path, env }: Installation,
  { prompt, tools, ended }: Job,
): Promise<Ending> {
  const { url, token, close } = await serveTools(tools);
  return inScratchFolder(async (scratch) => {
    const launch = await program.launch({ scratch, env, url });
    const cwd = join(scratch, 'empty');
    await mkdir(cwd);
    await furnish(scratch, launch);
    ended.throwIfAborted();
    const child = spawn(path, launch.args, {
      cwd,
      env: { ...environmentOf(program, env, cwd), ...launch.env, [TOKEN_VARIABLE]: token },
      detached: true,
    });
    const output = { stdout: '', stderr: '' };
    for (const pipe of ['stdout', 'stderr'] as const) {
      child[pipe].setEncoding('utf8').on('data', (text: string) => (output[pipe] += text));
    }
    // A program that fails at once does not read its prompt.
    child.stdin.on('error', () => undefined).end(prompt);
    const { exitCode } = await supervise(child, ended);
    ended.throwIfAborted();
    return { exitCode, ...output, usage: await readIfThere(join(scratch, USAGE_FILE)) };
  }).finally(close);
}
