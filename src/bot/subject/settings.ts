import { settingsIn, settingsText } from '../../collectors/branch-settings.js';
import { snapshotAt } from '../../collectors/snapshot.js';
import { affectsSettings } from '../../config/load.js';
import { ConfigError } from '../../domain/errors.js';
import type { Catalogue, ChangedFile } from '../../domain/github.js';
import type { Repository } from '../../domain/repository.js';
import type { Settings } from '../../domain/settings.js';
import { defaultSettings, loadSettings } from '../../settings.js';

export function touchesSettings(changes: readonly ChangedFile[], configPath?: string): boolean {
  return changes.some(({ path, oldPath }) =>
    [path, oldPath].some((touched) => affectsSettings(touched, configPath)),
  );
}

function unlessInvalid(settings: Promise<Settings>): Promise<Settings | null> {
  return settings.catch((error: unknown) => {
    if (error instanceof ConfigError) return null;
    throw error;
  });
}

/** Without a fetch. */
export function settingsByApi(
  catalogue: Catalogue,
  ref: string,
  configPath?: string,
): Promise<Settings> {
  const read = async (path: string): Promise<string | undefined> =>
    settingsText(path, await catalogue.fileAt(ref, path));
  return loadSettings(read, configPath);
}

export async function settingsAt(
  repository: Repository,
  commit: string,
  configPath?: string,
): Promise<Settings> {
  return loadSettings(settingsIn(await snapshotAt(repository, commit)), configPath);
}

/** Base's settings. A pull request that repairs invalid ones gets the defaults, never its own. */
export async function settingsFor(
  load: (commit: string) => Promise<Settings>,
  pull: { base: string; head: string; changes: readonly ChangedFile[] },
  configPath?: string,
): Promise<Settings> {
  try {
    return await load(pull.base);
  } catch (error) {
    const isRepair =
      error instanceof ConfigError &&
      touchesSettings(pull.changes, configPath) &&
      (await unlessInvalid(load(pull.head)));
    if (isRepair) return defaultSettings();
    throw error;
  }
}
