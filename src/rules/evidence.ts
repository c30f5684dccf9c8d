import type { Evidence } from '../core/concern.js';
import type { Commit, FileChange } from '../core/ports/repository.js';
import { counted, firstOf, shortenedAtWord, shortHash } from '../core/wording.js';
import type { SpecDocument } from '../spec/spec.js';

const MAX_COMMITS = 5;
const MAX_QUOTE_LENGTH = 400;

export function lineEvidence(path: string, line: number, text = ''): Evidence {
  const excerpt = shortenedAtWord(text.trim(), MAX_QUOTE_LENGTH);
  return { type: 'FILE_CONTENT', source: `${path}:${line}`, excerpt };
}

export function quotedLine(
  { path, lines }: Pick<SpecDocument, 'path' | 'lines'>,
  line: number,
): Evidence {
  return lineEvidence(path, line, lines[line - 1]);
}

export function commitEvidence(
  source: string,
  commits: Commit[],
  total = commits.length,
): Evidence {
  const lines = commits.map(
    ({ hash, subject, author, date }) =>
      `${shortHash(hash)} ${subject} (${author}, ${date.slice(0, 10)})`,
  );
  const shown = firstOf(lines, MAX_COMMITS, (rest) => `[${counted(rest, 'more commit')}]`, total);
  return { type: 'GIT_LOG', source, excerpt: shown.join('\n') };
}

/** Completes "The file was …". */
export function whatHappened({ status, path }: FileChange): string {
  return { A: 'added', M: 'changed', D: 'deleted', R: `renamed to \`${path}\`` }[status];
}
