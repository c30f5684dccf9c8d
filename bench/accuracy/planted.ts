import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gitIn, inspectCommit, type PullRequest } from './clone.js';

/** Deliberately not the reader's own judgement, which would choose only what it can catch. */
const CHANGES_FILE = /\b(modify|modified|update|edit|change|fix|refactor|replace|delete|remove)\b/i;
const FORBIDS = /^\W*(do not|don't|never)\b/i;
const TICKED = /^\s*[-*] \[x\]/i;

/** Whether a commit on base removes the file, or history holds no trace of it. */
export const PLANTINGS = ['by a commit', 'without history'] as const;

export interface Planted {
  path: string;
  planting: (typeof PLANTINGS)[number];
  /** The severity of the FILE_MISSING that it raised. */
  severity: string | null;
}

/** Those of `files` that a line names, by their last two segments, with a change that is still to do. */
export function modifiedFiles(text: string, files: readonly string[]): string[] {
  const lines = text.split('\n').filter((line) => !TICKED.test(line) && !FORBIDS.test(line));
  return files.filter((file) => {
    const tail = file.split('/').slice(-2).join('/');
    return lines.some((line) => line.includes(tail) && CHANGES_FILE.test(line.replace(tail, '')));
  });
}

/** Checks the pull request again without each file, in a scratch repository that borrows the clone. */
export async function plantFaults(
  clone: string,
  pullRequest: PullRequest,
  paths: readonly string[],
): Promise<Planted[]> {
  const scratch = mkdtempSync(join(tmpdir(), 'planted-'));
  try {
    await gitIn(scratch)(['init', '--quiet', '--bare']);
    const objects = await gitIn(clone)([
      'rev-parse',
      '--path-format=absolute',
      '--git-path',
      'objects',
    ]);
    writeFileSync(join(scratch, 'objects/info/alternates'), objects);
    const planted: Planted[] = [];
    for (const path of paths) {
      for (const planting of PLANTINGS)
        planted.push(await plant(scratch, pullRequest, { path, planting }));
    }
    return planted;
  } finally {
    rmSync(scratch, { recursive: true });
  }
}

async function plant(
  scratch: string,
  pullRequest: PullRequest,
  fault: Omit<Planted, 'severity'>,
): Promise<Planted> {
  const git = gitIn(scratch);
  const commitWithout = async (original: string, parent: string | null): Promise<string> => {
    const tree = await git(['rev-parse', `${original}^{tree}`]);
    const script = [
      ...[
        'commit refs/heads/planted',
        'mark :1',
        'committer bench <bench@example.test> now',
        'data 0',
      ],
      ...[`from ${parent ?? '0'.repeat(40)}`, `M 040000 ${tree.toString().trim()} ""`],
      ...[`D ${fault.path}`, '', 'get-mark :1', ''],
    ];
    const options = ['--quiet', '--force', '--date-format=now'];
    return (await git(['fast-import', ...options], { input: script.join('\n') })).toString().trim();
  };
  const history = fault.planting === 'by a commit' ? pullRequest.parent : null;
  const parent = await commitWithout(pullRequest.parent, history);
  const commit = await commitWithout(pullRequest.commit, parent);
  const { concerns } = await inspectCommit(git, { ...pullRequest, parent, commit });
  const caught = concerns.find(
    ({ rule, subject }) => rule === 'FILE_MISSING' && `/${fault.path}`.endsWith(`/${subject}`),
  );
  return { ...fault, severity: caught?.severity ?? null };
}
