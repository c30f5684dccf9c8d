import type { Commit, CommitWithChanges, HistoryQuery } from '../../domain/repository.js';
import { COMMIT_FORMAT, parseChanges, parseCommits } from './output.js';
import type { Git } from './run.js';

export async function listCommits(git: Git, query: HistoryQuery): Promise<Commit[]> {
  // Paths go through standard input, which has no length limit but ends each at a line break.
  const paths = query.paths?.filter((path) => !/[\r\n]/.test(path));
  if (paths?.length === 0) return [];
  const output = await git(
    [
      ...['rev-list', '--stdin', '--encoding=UTF-8', `--format=${COMMIT_FORMAT}`],
      ...(query.limit ? [`--max-count=${query.limit}`] : ['--date-order']),
      ...(query.mainline ? ['--first-parent'] : []),
      query.to,
      ...(query.since ? [`^${query.since}`] : []),
    ],
    { input: paths ? `--\n${paths.join('\n')}\n` : '' },
  );
  return parseCommits(output.toString());
}

export async function withChanges(
  git: Git,
  commits: Commit[],
  flags: string[],
): Promise<CommitWithChanges[]> {
  if (commits.length === 0) return [];
  const pairs = commits.map(({ hash, parents }) => [hash, ...parents.slice(0, 1)].join(' '));
  const output = await git(['diff-tree', '--stdin', '-r', '-z', ...flags], {
    input: `${pairs.join('\n')}\n`,
  });
  const changes = parseChanges(output.toString());
  return commits.map((commit) => ({ ...commit, changes: changes.get(commit.hash) ?? [] }));
}
