import { ConfigError } from '../core/errors.js';
import type { FileContent } from '../core/ports/repository.js';
import type { Snapshot } from './snapshot.js';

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
