import { groupBy } from '../../core/group.js';
import {
  type CommitWithChanges,
  type FileContent,
  type Repository,
  textOf,
} from '../../core/ports/repository.js';
import { type FileAt, readEntries } from '../../repo/snapshot.js';

interface Names {
  path: string;
  pathOnBase: string;
}

/** The file at the fork, on each side and after the merge. */
async function versionsIn(
  repository: Repository,
  { parents: [first = '', second = ''], changes }: CommitWithChanges,
  { path, pathOnBase }: Names,
): Promise<FileAt[]> {
  const forks = await repository.mergeBases(first, second);
  const own = changes.find((change) => change.path === path);
  const theirChanges = await repository.diff(
    forks.length > 0 ? forks : first,
    second,
    'without-renames',
  );
  const incoming = theirChanges.find((change) => [path, pathOnBase].includes(change.path));
  const entries = [incoming?.before, own?.before, incoming?.after, own?.after];
  return entries.map((entry) => ({ path, entry }));
}

/** A merge was edited by hand if a line occurs more or less often than its two sides explain. */
function isEditedByHand(versions: (FileContent | undefined)[]): boolean {
  const texts = versions.map((content) => textOf(content) ?? '');
  const tallies = texts.map((text) => groupBy(text.split('\n'), (line) => line.trim()));
  const lines = tallies.flatMap((tally) => [...tally.keys()]).filter(Boolean);
  return lines.some((line) => {
    const [old = 0, ours = 0, theirs = 0, merged = 0] = tallies.map((it) => it.get(line)?.length);
    const both = ours + theirs - old;
    // An edit that both sides made may count once.
    const isShared = (ours - old) * (theirs - old) > 0;
    const once = (ours > old ? Math.max : Math.min)(ours, theirs);
    return isShared ? (merged - both) * (merged - once) > 0 : merged !== both;
  });
}

/** The first of these merges in which someone edited the file. */
export async function firstEditedMerge(
  repository: Repository,
  merges: CommitWithChanges[],
  names: Names,
): Promise<CommitWithChanges | undefined> {
  const versions: FileAt[][] = [];
  for (const merge of merges) versions.push(await versionsIn(repository, merge, names));
  const contents = await Promise.all(versions.map((files) => readEntries({ repository }, files)));
  return merges[contents.findIndex(isEditedByHand)];
}
