import type { InspectionRequest } from '../domain/inspection.js';
import type { Position } from '../domain/position.js';
import type { FileChange } from '../domain/repository.js';
import type { SpecReader } from '../domain/spec.js';

function addition(path: string): FileChange {
  return { status: 'A', path, oldPath: path, before: null, after: { kind: 'file', id: null } };
}

/** A new spec is checked before `git add`, even where git ignores it. Other files must opt in. */
export async function withUncommitted(
  position: Position,
  { workingTree, repository, settings, specs = [] }: InspectionRequest,
  reader: SpecReader,
): Promise<Position> {
  if (!workingTree) return position;
  const [changes, { tracked, untracked }, named, known] = await Promise.all([
    workingTree.withEdits(position.branchChanges, position.mergeBase),
    workingTree.uncommitted(),
    workingTree.read(specs, 0),
    repository.tree(position.base.commit),
  ]);
  const added = new Set([
    ...untracked.filter((path) => settings.include_untracked || reader.isSpec(path)),
    ...[...named.keys()].filter((path) => !known.has(path)),
  ]);
  for (const { path } of changes) added.delete(path);
  return {
    ...position,
    branchChanges: [...changes, ...[...added].map(addition)],
    workingTree: {
      detached: position.head.name === 'HEAD',
      uncommitted: [...tracked, ...untracked],
    },
  };
}
