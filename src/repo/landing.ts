import type { CommitWithChanges } from '../core/ports/repository.js';
import type { Sources } from '../engine/sources.js';

/** The files that base has changed since the commit that brought a spec, or edited along with it. */
export async function changedSince(
  { repository, position }: Sources,
  landing: CommitWithChanges,
): Promise<Set<string>> {
  const later = await repository.diff(landing.hash, position.base.commit, 'without-renames');
  const alongside = landing.changes.filter(({ before }) => before);
  return new Set([...alongside, ...later].map(({ path }) => path));
}
