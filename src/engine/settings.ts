import { completeSettings, readSettings, type ReadText } from '../config/load.js';
import { settingsSchema } from '../config/schema.js';
import type { Settings } from '../config/settings.js';
import { RULES } from '../rules/index.js';

// `severity` is keyed by the rules' names, which config/ does not know.
const RULE_NAMES = RULES.map(({ name }) => name);

export function loadSettings(read: ReadText, configPath?: string): Promise<Settings> {
  return readSettings(settingsSchema(RULE_NAMES), read, configPath);
}

export function defaultSettings(): Settings {
  return completeSettings('', settingsSchema(RULE_NAMES).parse({}));
}
