import { readSettings, type ReadText } from '../config/load.js';
import { settingsSchema } from '../config/schema.js';
import { completeSettings, type Settings } from '../config/settings.js';
import { RULES } from '../rules/index.js';

export function loadSettings(read: ReadText, configPath?: string): Promise<Settings> {
  return readSettings(settingsSchema(RULES), read, configPath);
}

export function defaultSettings(): Settings {
  return completeSettings('', settingsSchema(RULES).parse({}));
}
