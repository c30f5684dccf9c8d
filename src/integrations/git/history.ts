import { InfraError } from '../../core/errors.js';
import type { Commit, FileChange, HistoryQuery } from '../../core/ports/repository.js';
import type { Batch } from './batch.js';
import { COMMIT_FORMAT, parseChanges, parseCommits } from './output.js';
import type { Git } from './run.js';

export async function listCommits(git: Git, query: HistoryQuery): Promise<Commit[]> {
  // Standard input takes any number of paths, but none that holds a line break.
  const paths = query.paths?.filter((path) => !/[\r\n]/.test(path));
  if (paths?.length === 0) return [];
  const output = await git(
    [
      ...['rev-list', '--stdin', '--encoding=UTF-8', `--format=${COMMIT_FORMAT}`],
      ...(query.limit ? [`--max-count=${query.limit}`] : ['--date-order']),
      ...(query.mainline ? ['--first-parent'] : []),
      query.to,
      ...[query.since ?? []].flat().map((commit) => `^${commit}`),
    ],
    { input: paths ? `--\n${paths.join('\n')}\n` : '' },
  );
  return parseCommits(output.toString());
}

/** With `--always`, git prints every commit that it has, so `changesOf` can tell a missing one. */
export const DIFF_TREE = ['diff-tree', '--stdin', '-r', '-z', '--root', '--always'];

/** Compares each commit with the first of its `parents`, which may be any commit. */
export async function changesOf(
  diffTree: Batch,
  commits: readonly Pick<Commit, 'hash' | 'parents'>[],
): Promise<(hash: string) => FileChange[]> {
  const pairs = commits.map(({ hash, parents }) => [hash, ...parents.slice(0, 1)].join(' '));
  const changes = parseChanges((await diffTree.ask(pairs)).toString());
  const lacking = commits.find(({ hash }) => !changes.has(hash));
  if (lacking)
    throw new InfraError(`The clone lacks commit ${lacking.hash}. Fetch or clone again.`);
  return (hash) => changes.get(hash) ?? [];
}
