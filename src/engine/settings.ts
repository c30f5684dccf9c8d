import { completeSettings, readSettings, type ReadText } from '../config/load.js';
import { settingsSchema } from '../config/schema.js';
import type { Settings } from '../config/settings.js';
import { RULES } from '../rules/index.js';

/** `severity` is keyed by the rules' names, which config/ does not know. */
function ruleNames(): string[] {
  return RULES.map(({ name }) => name);
}

export function loadSettings(read: ReadText, configPath?: string): Promise<Settings> {
  return readSettings(settingsSchema(ruleNames()), read, configPath);
}

export function defaultSettings(): Settings {
  return completeSettings('', settingsSchema(ruleNames()).parse({}));
}
