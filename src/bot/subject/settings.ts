import { affectsSettings } from '../../config/load.js';
import type { Settings } from '../../config/settings.js';
import { ConfigError } from '../../core/errors.js';
import type { ListedFile } from '../../core/ports/github.js';
import type { FileChange, Repository } from '../../core/ports/repository.js';
import { defaultSettings, loadSettings } from '../../engine/settings.js';
import { combined } from '../../facts/git/combined.js';
import { settingsIn } from '../../repo/settings-files.js';
import { overlay, snapshotAt } from '../../repo/snapshot.js';

export function touchesSettings(changes: readonly ListedFile[], configPath?: string): boolean {
  return changes.some(({ path, oldPath }) =>
    [path, oldPath].some((touched) => affectsSettings(touched, configPath)),
  );
}

/** A pull request that repairs base's invalid settings gets the defaults. For any other, throws `error`. */
export async function settingsForRepair(
  error: unknown,
  pull: { repository: Repository; base: string; changes: FileChange[] },
  configPath?: string,
): Promise<Settings> {
  const { repository, changes } = pull;
  if (!(error instanceof ConfigError && touchesSettings(changes, configPath))) throw error;
  const base = await snapshotAt(repository, pull.base);
  const merged = overlay({ repository }, base, changes);
  const position = { branchChanges: changes, workingTree: null };
  const files = combined({ repository, base, merged, position });
  await loadSettings(settingsIn(files), configPath).catch((left: unknown) => {
    throw left instanceof ConfigError ? error : left;
  });
  return defaultSettings();
}
