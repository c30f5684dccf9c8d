import { requireMergeBase } from '../../collectors/position.js';
import type { Settings } from '../../config/settings.js';
import type { FileChange, Repository } from '../../core/ports/repository.js';
import { createSpecReader } from '../../spec/reader.js';
import type { BaseTip } from '../run.js';

/** What `head` changed since it left `base`. */
export async function changesSince(
  repository: Repository,
  base: BaseTip,
  head: string,
): Promise<FileChange[]> {
  return repository.diff(await requireMergeBase(repository, base, head), head, 'without-renames');
}

/**
 * A layer of a stack is checked against the trunk, so its changes include those of the layers below.
 * Their specs are excluded: each is checked, and decided on, in its own pull request.
 */
export function withoutSpecsBelow(
  settings: Settings,
  all: readonly FileChange[],
  own: readonly FileChange[],
): Settings {
  const reader = createSpecReader(settings);
  const ownPaths = new Set(own.map(({ path }) => path));
  const exclusions = all
    .filter(({ path }) => !ownPaths.has(path) && reader.isSpec(path))
    .map(({ path }) => `!${path.replace(/[*?!+@|()[\]{}\\]/g, '\\$&')}`);
  if (exclusions.length === 0) return settings;
  return { ...settings, specs: [...(settings.specs ?? []), ...exclusions] };
}
