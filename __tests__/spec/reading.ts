import { indexPaths } from '../../src/repo/path-index.js';
import { createResolver } from '../../src/repo/resolve.js';
import type { Settings } from '../../src/config/settings.js';
import { createSpecReader } from '../../src/spec/reader.js';

export const SPEC = 'specs/004-cart/tasks.md';

export function readerWith(settings: Partial<Settings> = {}) {
  return createSpecReader({ doc_types: {}, ...settings } as Settings);
}

export const reader = readerWith();

/** The references of a spec in a repository of these files. */
export function referencesOf(text: string, files: string[], formerPaths: string[] = []) {
  const entries = new Map(files.map((path) => [path, { kind: 'file' as const, id: path }]));
  const snapshot = { entries, index: indexPaths(entries), read: async () => new Map() };
  const resolve = createResolver(snapshot, { max_matches: 2000 } as Settings);
  return resolve(reader.read(SPEC, text), { siblings: [], formerPaths });
}
