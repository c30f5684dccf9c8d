import ignore from 'ignore';
import { flatMapAsync } from '../core/group.js';
import { once } from '../core/once.js';
import { foldersAbove } from '../core/paths.js';
import type { Snapshot } from './snapshot.js';

/** Whether the snapshot's `.gitignore` files exclude a path. As in git, the deepest match decides. */
export function ignoreTest(snapshot: Snapshot): (path: string) => Promise<boolean> {
  const rulesIn = once(async (folder: string) => {
    const text = await snapshot.text(`${folder}.gitignore`);
    return text && ignore({ ignorecase: false, allowRelativePaths: true }).add(text);
  });
  return async (path) => {
    if (!ignore.isPathValid(path)) return false;
    const verdicts = await flatMapAsync(foldersAbove(path), async (folder) => {
      const rules = folder !== path && (await rulesIn(folder));
      return rules ? [rules.test(path.slice(folder.length))] : [];
    });
    return verdicts.findLast(({ ignored, unignored }) => ignored || unignored)?.ignored ?? false;
  };
}

export function ignoredAmong(snapshot: Snapshot, paths: readonly string[]): Promise<string[]> {
  const isIgnored = ignoreTest(snapshot);
  return flatMapAsync(paths, async (path) => ((await isIgnored(path)) ? [path] : []));
}
