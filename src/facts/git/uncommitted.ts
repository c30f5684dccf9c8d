import { groupBy } from '../../core/group.js';
import { type FileChange, textOf, type WorkingTree } from '../../core/ports/repository.js';
import { type FileStore, readEntries } from '../../repo/snapshot.js';
import type { SpecReader } from '../../spec/spec.js';
import type { CheckRequest } from '../request.js';
import type { Position } from './position.js';

function addition(path: string, workingTree: WorkingTree): FileChange {
  const kind = workingTree.isLink(path) ? 'symlink' : 'file';
  return { status: 'A', path, oldPath: path, before: null, after: { kind, id: null } };
}

/** Additions or deletions by the text of their file. */
async function byText(
  store: FileStore,
  changes: FileChange[],
): Promise<Map<string | undefined, FileChange[]>> {
  const files = changes.map(({ path, before, after }) => ({ path, entry: before ?? after }));
  const contents = await readEntries(store, files);
  const texts = new Map(changes.map((change, index) => [change, textOf(contents[index])]));
  return groupBy(changes, (change) => texts.get(change));
}

/** Git sees a move only once it is staged. */
async function withMoves(
  store: FileStore,
  changes: FileChange[],
  reader: SpecReader,
): Promise<FileChange[]> {
  const specs = changes.filter(({ path }) => reader.isSpec(path));
  const gone = specs.filter(({ status }) => status === 'D');
  if (gone.length === 0) return changes;
  const fresh = specs.filter(({ status, after }) => status === 'A' && !after?.id);
  const [goneByText, freshByText] = [await byText(store, gone), await byText(store, fresh)];
  const result = new Set(changes);
  for (const [text, [from]] of goneByText) {
    const to = freshByText.get(text)?.at(-1);
    if (text === undefined || !from || !to) continue;
    result.delete(from);
    result.delete(to);
    result.add({ ...to, status: 'R', oldPath: from.path, before: from.before });
  }
  return [...result];
}

/** A new spec is checked before `git add`, even where git ignores it. Other files must opt in. */
export async function withUncommitted(
  position: Position,
  { workingTree, repository, settings, specs = [] }: CheckRequest,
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
  const all = [...changes, ...[...added].map((path) => addition(path, workingTree))];
  return {
    ...position,
    branchChanges: await withMoves({ repository, workingTree }, all, reader),
    workingTree: {
      detached: position.head.name === 'HEAD',
      uncommitted: [...tracked, ...untracked],
    },
  };
}
