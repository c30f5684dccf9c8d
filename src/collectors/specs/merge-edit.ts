import { type Commit, type FileChange, textOf } from '../../domain/repository.js';
import type { Sources } from '../../domain/sources.js';
import { readEntries } from '../snapshot.js';

/** Whether a merge added or dropped a line of a file that neither of its sides did. */
export async function isEditedInMerge(
  { repository }: Sources,
  { parents: [first = '', second = ''] }: Commit,
  { path, before, after }: FileChange,
  pathOnBase = path,
): Promise<boolean> {
  const fork = await repository.mergeBase(first, second);
  if (!fork || !before) return false;
  const theirChanges = await repository.diff(fork, second, 'without-renames');
  const incoming = theirChanges.find((change) => [path, pathOnBase].includes(change.path));
  if (!incoming) return true;
  const versions = [incoming.before, before, incoming.after, after];
  const contents = await readEntries(
    { repository },
    versions.map((entry) => ({ path, entry })),
  );
  const linesOf = (index: number): Set<string> =>
    new Set((textOf(contents[index]) ?? '').split('\n').map((line) => line.trim()));
  const [old, ours, theirs, merged] = [linesOf(0), linesOf(1), linesOf(2), linesOf(3)];
  const isExpected = (line: string): boolean =>
    old.has(line) ? ours.has(line) && theirs.has(line) : ours.has(line) || theirs.has(line);
  return [...ours, ...theirs, ...merged].some(
    (line) => line !== '' && isExpected(line) !== merged.has(line),
  );
}
