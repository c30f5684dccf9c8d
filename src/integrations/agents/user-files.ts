import { readdir, readFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { parse } from 'jsonc-parser/lib/esm/main.js';
import * as z from 'zod/mini';

export const table = z.catch(z.record(z.string(), z.unknown()), {});

/** The folder that `variable` names, or else `usual` in the user's home. */
export function homeOf(env: NodeJS.ProcessEnv, variable: string, usual: string): string {
  const named = env[variable];
  return named ? resolve(named) : join(env.HOME ?? homedir(), usual);
}

/** Empty if there is no such file. */
export function readIfThere(path: string): Promise<string> {
  return readFile(path, 'utf8').catch(() => '');
}

/** For `Launch.links`. A token that the program refreshes is then saved in the user's own file. */
export async function linksTo(
  folder: string,
  wanted: RegExp,
  from: string,
): Promise<Record<string, string>> {
  const names = (await readdir(folder).catch(() => [])).filter((name) => wanted.test(name));
  return Object.fromEntries(names.map((name) => [join(from, name), join(folder, name)]));
}

/** The wanted keys of a program's settings, which may have comments. */
export async function pickSettings(path: string, wanted: RegExp): Promise<Record<string, unknown>> {
  const settings = table.parse(parse(await readIfThere(path)));
  return Object.fromEntries(Object.entries(settings).filter(([key]) => wanted.test(key)));
}
