import { groupBy } from '../core/group.js';
import type { CodeFiles } from './files.js';
import { languageOf } from './languages/index.js';

/** `key` is the paths, one a line. A file that cannot be read is listed under the empty name. */
async function filesByName(
  files: CodeFiles,
  key: string,
): Promise<Map<string, { path: string }[]>> {
  const scanned = key.split('\n').map(async (path) => {
    const text = await files.text(path);
    const names = text === undefined ? undefined : languageOf(path)?.language.scan?.(text);
    return [...new Set(names ?? [''])].map((name) => ({ name, path }));
  });
  return groupBy((await Promise.all(scanned)).flat(), ({ name }) => name);
}

/** Those of a package's files that may declare the name. Scanning first spares parsing the others. */
export async function declaring(
  name: string,
  paths: readonly string[],
  files: CodeFiles,
): Promise<string[]> {
  if (paths.length <= 1) return [...paths];
  const byName = await files.derived(filesByName, paths.join('\n'));
  return [name, ''].flatMap((it) => byName.get(it) ?? []).map(({ path }) => path);
}
