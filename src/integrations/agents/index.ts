import { access, constants, stat } from 'node:fs/promises';
import { delimiter, resolve } from 'node:path';
import { ConfigError } from '../../core/errors.js';
import { lazy } from '../../core/once.js';
import { AGENT_PROGRAMS, type AgentProgram, type Model } from '../../core/ports/model.js';
import { RELEASES } from './releases.js';

async function isExecutable(path: string): Promise<boolean> {
  try {
    await access(path, constants.X_OK);
    return (await stat(path)).isFile();
  } catch {
    return false;
  }
}

async function findOnPath(name: string, env: NodeJS.ProcessEnv): Promise<string | undefined> {
  for (const folder of (env.PATH ?? '').split(delimiter).filter(Boolean)) {
    const path = resolve(folder, name);
    if (await isExecutable(path)) return path;
  }
  return undefined;
}

/** The programs on the PATH. None is started. */
export async function installedAgents(env: NodeJS.ProcessEnv): Promise<AgentProgram[]> {
  const paths = await Promise.all(AGENT_PROGRAMS.map((name) => findOnPath(name, env)));
  return AGENT_PROGRAMS.filter((_, index) => paths[index] !== undefined);
}

/** The program's path. If there is none, the error says how to install it. */
export async function locateAgent(name: AgentProgram, env: NodeJS.ProcessEnv): Promise<string> {
  const path = await findOnPath(name, env);
  if (path !== undefined) return path;
  throw new ConfigError(
    `\`${name}\` is not on the PATH. Install it with \`npm install --global ${RELEASES[name].package}\`.`,
  );
}

/** A coding agent's program as a model. Nothing is loaded or started until the first message. */
export function connectAgent(name: AgentProgram, env: NodeJS.ProcessEnv): Model {
  return (assignment) => {
    const conversation = lazy(async () => {
      const path = await locateAgent(name, env);
      const { converse } = await import('./conversation.js');
      return converse({ name, path, env }, assignment);
    });
    return async (message) => (await conversation())(message);
  };
}
