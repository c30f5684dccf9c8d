import type { Repository } from '../../src/domain/repository.js';
import { inspectCommit, type PullRequest } from './clone.js';

/** Deliberately not the reader's own judgement, which would choose only what it can catch. */
const CHANGES_FILE = /\b(modify|modified|update|edit|change|fix|refactor|replace|delete|remove)\b/i;
const TICKED = /^\s*[-*] \[x\]/i;

export interface Planted {
  path: string;
  /** The severity of the FILE_MISSING that it raised. */
  severity: string | null;
}

/** Those of `files` that an unticked line names, by their last two segments, with a word of change. */
export function modifiedFiles(text: string, files: readonly string[]): string[] {
  const lines = text.split('\n').filter((line) => !TICKED.test(line));
  return files.filter((file) => {
    const tail = file.split('/').slice(-2).join('/');
    return lines.some((line) => line.includes(tail) && CHANGES_FILE.test(line.replace(tail, '')));
  });
}

/** Checks the spec as if the file had never existed, so that history gives no hint. */
export async function plant(
  repository: Repository,
  pullRequest: PullRequest,
  path: string,
): Promise<Planted> {
  const tree: Repository['tree'] = async (commit) =>
    new Map([...(await repository.tree(commit))].filter(([file]) => file !== path));
  const { concerns } = await inspectCommit({ ...repository, tree }, pullRequest);
  const caught = concerns.find(
    ({ rule, subject }) => rule === 'FILE_MISSING' && `/${path}`.endsWith(`/${subject}`),
  );
  return { path, severity: caught?.severity ?? null };
}
