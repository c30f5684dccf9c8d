import { InfraError } from '../domain/errors.js';
import type { InspectionRequest } from '../domain/inspection.js';
import type { Position } from '../domain/position.js';
import type { FileChange, Repository, WorkingTree } from '../domain/repository.js';
import type { SpecReader } from '../domain/spec.js';
import { shortHash } from '../domain/wording.js';

const RECENT_COMMITS = 10;

export async function requireMergeBase(
  repository: Repository,
  base: Position['base'],
  commit: string,
): Promise<string> {
  const mergeBase = await repository.mergeBase(base.commit, commit);
  if (mergeBase) return mergeBase;
  throw new InfraError(
    (await repository.isShallow())
      ? `This clone is too shallow to show where the branch left ${base.name}. Run \`git fetch --unshallow\`, or give actions/checkout \`fetch-depth: 0\`.`
      : `${shortHash(commit)} and ${base.name} have unrelated histories, with no merge base. Choose the base that this branch started from.`,
  );
}

function addition(path: string): FileChange {
  return { status: 'A', path, oldPath: path, before: null, after: { kind: 'file', id: null } };
}

/** A new spec is checked before `git add`, even where git ignores it. Other files must opt in. */
async function liveChanges(
  request: InspectionRequest,
  workingTree: WorkingTree,
  reader: SpecReader,
  mergeBase: string,
): Promise<FileChange[]> {
  const [tracked, { untracked }, named, known] = await Promise.all([
    workingTree.changesSince(mergeBase),
    workingTree.uncommitted(),
    workingTree.read(request.specs ?? [], 0),
    request.repository.tree(request.base.commit),
  ]);
  const added = new Set([
    ...untracked.filter((path) => request.settings.include_untracked || reader.isSpec(path)),
    ...[...named.keys()].filter((path) => !known.has(path)),
  ]);
  for (const { path } of tracked) added.delete(path);
  return [...tracked, ...[...added].map(addition)];
}

export async function collectPosition(
  request: InspectionRequest,
  reader: SpecReader,
): Promise<Position> {
  const { repository, base, head, workingTree } = request;
  const [mergeBase, distance, recentCommits, uncommitted] = await Promise.all([
    requireMergeBase(repository, base, head.commit),
    repository.distance(base.commit, head.commit),
    repository.log({ to: base.commit, limit: RECENT_COMMITS }),
    workingTree?.uncommitted(),
  ]);
  const [[lastSync], branchChanges] = await Promise.all([
    repository.log({ to: mergeBase, limit: 1 }),
    workingTree
      ? liveChanges(request, workingTree, reader, mergeBase)
      : repository.diff(mergeBase, head.commit),
  ]);
  return {
    base,
    head,
    mergeBase,
    mergeBaseDate: lastSync?.date ?? '',
    ...distance,
    recentCommits,
    branchChanges,
    workingTree: uncommitted
      ? {
          detached: head.name === 'HEAD',
          uncommitted: [...uncommitted.tracked, ...uncommitted.untracked],
        }
      : null,
  };
}
