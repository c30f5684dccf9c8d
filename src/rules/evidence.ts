import type { Evidence } from '../domain/concern.js';
import type { Commit, FileChange } from '../domain/repository.js';
import { counted, shortHash } from '../domain/wording.js';

const MAX_COMMITS = 5;

export function commitEvidence(
  source: string,
  commits: Commit[],
  total = commits.length,
): Evidence {
  const lines = commits
    .slice(0, MAX_COMMITS)
    .map(
      ({ hash, subject, author, date }) =>
        `${shortHash(hash)} ${subject} (${author}, ${date.slice(0, 10)})`,
    );
  const rest = total - lines.length;
  const excerpt = [...lines, ...(rest > 0 ? [`[${counted(rest, 'more commit')}]`] : [])].join('\n');
  return { type: 'GIT_LOG', source, excerpt };
}

/** Completes "The file was …". */
export function whatHappened({ status, path }: FileChange): string {
  return { A: 'added', M: 'changed', D: 'deleted', R: `renamed to \`${path}\`` }[status];
}
