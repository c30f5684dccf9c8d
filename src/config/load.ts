import * as z from 'zod/mini';
import { ConfigError } from '../core/errors.js';
import { isCredentials } from '../core/file-kinds.js';
import { integer } from './fields.js';
import { SETTINGS_PATHS } from './paths.js';
import type { SettingsFile } from './schema.js';
import { completeSettings, type Settings } from './settings.js';
import { parseSettingsText } from './syntax.js';
import { validate } from './validate.js';

/** Gives undefined for a file that does not exist. */
export type ReadText = (path: string) => Promise<string | undefined>;

const GSD_PATH = 'gsd-ultra.json';

const gsdPlanning = z.object({ max_rounds: z.optional(integer(1, 20)) });
const gsdSchema = z.object({
  pipeline: z.optional(z.object({ adversarial_plan: z.optional(gsdPlanning) })),
});

export function affectsSettings(path: string, configPath?: string): boolean {
  return path === GSD_PATH || (configPath ? path === configPath : SETTINGS_PATHS.includes(path));
}

async function findSettings(read: ReadText, configPath?: string): Promise<[string, unknown]> {
  if (configPath && isCredentials(configPath)) {
    throw new ConfigError(`${configPath} is a credentials file, and those are never read.`);
  }
  for (const path of configPath ? [configPath] : SETTINGS_PATHS) {
    const text = await read(path);
    const data = text === undefined ? undefined : parseSettingsText(path, text);
    if (data !== undefined) return [path, data];
  }
  if (!configPath) return ['', {}];
  throw new ConfigError(
    `There are no settings at ${configPath}. Correct the path, or leave it out to use the usual places.`,
  );
}

async function gsdRounds(read: ReadText): Promise<number | undefined> {
  const text = await read(GSD_PATH);
  if (text === undefined) return undefined;
  const { pipeline } = validate(GSD_PATH, gsdSchema, parseSettingsText(GSD_PATH, text));
  return pipeline?.adversarial_plan?.max_rounds;
}

export async function readSettings(
  schema: z.ZodMiniType<SettingsFile>,
  read: ReadText,
  configPath?: string,
): Promise<Settings> {
  const [path, data] = await findSettings(read, configPath);
  const file = validate(path, schema, data);
  // Without a model there is no debate, and another tool's file must not stop a check.
  const max_rounds = file.max_rounds ?? (file.model && (await gsdRounds(read)));
  return completeSettings(path, { ...file, max_rounds });
}
