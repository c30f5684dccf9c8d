import { execFileSync } from 'node:child_process';
import { mkdirSync, rmSync } from 'node:fs';
import type { Row } from '../corpus/rows.js';

/** Writes base's files with the branch's changes on top, and no history, into `folder`. */
export function exportFiles({ base, head }: Row, clone: string, folder: string): void {
  const index = `${folder}.index`;
  const env = { ...process.env, GIT_INDEX_FILE: index, GIT_LITERAL_PATHSPECS: '1' };
  const git = (args: string[], input?: Buffer): Buffer =>
    execFileSync('git', [`--work-tree=${folder}`, ...args], { cwd: clone, env, input });
  mkdirSync(folder, { recursive: true });
  git(['read-tree', base]);
  const changed = git(['diff', '--name-only', '--no-renames', '-z', `${base}...${head}`]);
  const paths = ['--pathspec-from-file=-', '--pathspec-file-nul'];
  git(['restore', '--staged', `--source=${head}`, ...paths], changed);
  try {
    git(['checkout-index', '--all', '--force']);
  } catch {
    // Git has named the files that the clone lacks, and has written the others.
  }
  rmSync(index);
}
