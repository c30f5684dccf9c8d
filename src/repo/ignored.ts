import ignore, { type Ignore } from 'ignore';
import { foldersAbove } from '../core/paths.js';
import { textOf } from '../core/ports/repository.js';
import type { Snapshot } from './snapshot.js';

/** Those of `paths` that the snapshot's `.gitignore` files exclude. */
export async function ignoredAmong(
  snapshot: Snapshot,
  paths: readonly string[],
): Promise<Set<string>> {
  const inside = paths.filter((path) => ignore.isPathValid(path));
  const ruleFiles = [...new Set(inside.flatMap(foldersAbove))]
    .map((folder) => `${folder}.gitignore`)
    .filter((file) => snapshot.entries.has(file));
  if (ruleFiles.length === 0) return new Set();
  const rules = new Map<string, Ignore>();
  for (const [file, content] of await snapshot.read(ruleFiles)) {
    const patterns = ignore({ ignorecase: false, allowRelativePaths: true });
    rules.set(file.slice(0, -'.gitignore'.length), patterns.add(textOf(content) ?? ''));
  }
  return new Set(inside.filter((path) => isIgnored(path, rules)));
}

/** As in git, the deepest file with a matching pattern decides. */
function isIgnored(path: string, rules: ReadonlyMap<string, Ignore>): boolean {
  const verdicts = foldersAbove(path)
    .filter((folder) => folder !== path)
    .map((folder) => rules.get(folder)?.test(path.slice(folder.length)));
  return verdicts.findLast((verdict) => verdict?.ignored || verdict?.unignored)?.ignored ?? false;
}
