import { InfraError } from '../../core/errors.js';
import { flatMapAsync } from '../../core/group.js';
import type { FileChange, Repository, Revision } from '../../core/ports/repository.js';
import { shortHash } from '../../core/wording.js';
import type { CheckRequest } from '../request.js';
import type { Position } from './position.js';

const LISTED_COMMITS = 10;

export function tooShallow(base: Revision): InfraError {
  return new InfraError(
    `This clone is too shallow to show where the branch left ${base.name}. Run \`git fetch --unshallow\`, or give actions/checkout \`fetch-depth: 0\`.`,
  );
}

export async function requireMergeBase(
  repository: Repository,
  base: Revision,
  commit: string,
): Promise<string> {
  const mergeBase = await repository.mergeBase(base.commit, commit);
  if (mergeBase) return mergeBase;
  if (await repository.isShallow()) throw tooShallow(base);
  throw new InfraError(
    `${shortHash(commit)} and ${base.name} have unrelated histories, with no merge base. Rebase the branch on ${base.name}, or choose the base that it started from.`,
  );
}

type PositionRequest = Pick<CheckRequest, 'repository' | 'base' | 'below' | 'head'>;

/** Parts a layer's own commits and changes from those of the layers below it. */
async function inStack(
  repository: Repository,
  whole: Position,
  below: Revision,
): Promise<Position> {
  const { base, head } = whole;
  const { commit } = below;
  const [history, changes, branchHistory] = await Promise.all([
    repository.history({ to: commit, since: base.commit }),
    repository.diff(await requireMergeBase(repository, base, commit), commit),
    repository.history({ to: head.commit, since: [base.commit, commit] }),
  ]);
  // The layer may have merged a newer trunk than the one below it has.
  const forks = await repository.mergeBases(commit, head.commit);
  const newer = await flatMapAsync(whole.mergeBases, async (sync) =>
    (await repository.mergeBase(commit, sync)) === sync ? [] : [sync],
  );
  const own = await repository.diff([...forks, ...newer], head.commit);
  // Until it follows a rebase of the layer below, it has that layer's former commits too.
  const keyOf = ({ oldPath, path, after }: FileChange): string =>
    JSON.stringify([oldPath, path, after]);
  const theirs = new Set(changes.map(keyOf));
  const branchChanges = own.filter((change) => !theirs.has(keyOf(change)));
  return { ...whole, branchHistory, branchChanges, below: { commit, history, changes } };
}

/** Where the head commit stands. */
export async function collectPosition(request: PositionRequest): Promise<Position> {
  const { repository, base, below, head } = request;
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
  const position = {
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
  return below ? inStack(repository, position, below) : position;
}
