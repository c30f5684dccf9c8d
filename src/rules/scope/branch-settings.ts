import type { Facts } from '../../engine/change.js';
import { ConfigError } from '../../core/errors.js';
import type { FileContent, Snapshot } from '../../core/ports/repository.js';
import type { Sources } from '../../engine/sources.js';
import { combined } from '../../repo/combined.js';

export function settingsText(path: string, content: FileContent | undefined): string | undefined {
  if (!content || content.kind === 'text') return content?.text;
  throw new ConfigError(
    `${path} cannot be read. Make it a text file in UTF-8, inside the repository.`,
  );
}

/** Reads settings files as a snapshot has them. */
export function settingsIn(snapshot: Snapshot): (path: string) => Promise<string | undefined> {
  return async (path) => settingsText(path, (await snapshot.read([path])).get(path));
}

export interface SettingsReader {
  affects: (path: string) => boolean;
  load: (read: (path: string) => Promise<string | undefined>) => Promise<unknown>;
}

/** Loads the settings as the branch would leave them, if it touches them. */
export async function checkBranchSettings(
  sources: Sources,
  config: SettingsReader,
): Promise<Facts['invalidSettings']> {
  const touched = sources.position.branchChanges.flatMap(({ path, oldPath }) => [path, oldPath]);
  let path = touched.find(config.affects);
  if (path === undefined) return null;
  try {
    await config.load((file) => {
      path = file;
      return settingsIn(combined(sources))(file);
    });
    return null;
  } catch (error) {
    if (error instanceof ConfigError) return { path, message: error.message };
    throw error;
  }
}
