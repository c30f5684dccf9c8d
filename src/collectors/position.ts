import { InfraError } from '../core/errors.js';
import type { InspectionRequest } from '../engine/inspection.js';
import type { Position } from './position-type.js';
import type { Repository } from '../core/ports/repository.js';
import { shortHash } from '../core/wording.js';

const LISTED_COMMITS = 10;

export function tooShallow(base: Position['base']): InfraError {
  return new InfraError(
    `This clone is too shallow to show where the branch left ${base.name}. Run \`git fetch --unshallow\`, or give actions/checkout \`fetch-depth: 0\`.`,
  );
}

export async function requireMergeBase(
  repository: Repository,
  base: Position['base'],
  commit: string,
): Promise<string> {
  const mergeBase = await repository.mergeBase(base.commit, commit);
  if (mergeBase) return mergeBase;
  if (await repository.isShallow()) throw tooShallow(base);
  throw new InfraError(
    `${shortHash(commit)} and ${base.name} have unrelated histories, with no merge base. Rebase the branch on ${base.name}, or choose the base that it started from.`,
  );
}

/** Where the head commit stands. */
export async function collectPosition(
  request: Pick<InspectionRequest, 'repository' | 'base' | 'head'>,
): Promise<Position> {
  const { repository, base, head } = request;
  const [mergeBase, distance, recentCommits, branchHistory] = await Promise.all([
    requireMergeBase(repository, base, head.commit),
    repository.distance(base.commit, head.commit),
    repository.log({ to: base.commit, limit: LISTED_COMMITS }),
    repository.history({ to: head.commit, since: base.commit }),
  ]);
  const mergeBases = await repository.mergeBases(base.commit, head.commit);
  const [[lastSync], branchChanges] = await Promise.all([
    repository.log({ to: mergeBase, limit: 1 }),
    repository.diff(mergeBases, head.commit),
  ]);
  return {
    base,
    head,
    mergeBase,
    mergeBases,
    mergeBaseDate: lastSync?.date ?? '',
    ...distance,
    recentCommits,
    branchHistory,
    branchChanges,
    workingTree: null,
  };
}
