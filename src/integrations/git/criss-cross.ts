import { groupBy } from '../../core/group.js';
import type { CommitWithChanges, FileChange } from '../../core/ports/repository.js';

/**
 * What a branch changed since several merge bases, given its diff from each and its commits since.
 * Git would merge the bases first, but a check must not write objects.
 */
export function combineDiffs(diffs: FileChange[][], history: CommitWithChanges[]): FileChange[] {
  const edits = history.filter(({ parents }) => parents.length < 2).flatMap((it) => it.changes);
  // History is newest first, so this keeps each file as it was before its first edit.
  const original = new Map(edits.map(({ path, before }) => [path, before]));
  const startsAtOriginal = ({ oldPath, before }: FileChange): boolean =>
    original.has(oldPath) && original.get(oldPath)?.id === before?.id;

  return [...groupBy(diffs.flat(), ({ path }) => path).values()].flatMap((versions) => {
    const [first] = versions;
    const agreeing = versions.filter(({ before }) => before?.id === first?.before?.id);
    if (!first || agreeing.length === diffs.length) return first ?? [];
    const exact = versions.filter(startsAtOriginal);
    if (exact[0]) return exact.find(({ status }) => status === 'R') ?? exact[0];
    // More than one base edited the file, so none of them has the version that the branch began with.
    const before = original.get(first.path);
    return before && before.id !== first.after?.id ? { ...first, before } : [];
  });
}
