import { join } from 'node:path';
import { lazy } from '../../core/once.js';
import type { FileChange, FileContent, WorkingTree } from '../../core/ports/repository.js';
import { readFileContent } from '../read-file.js';
import { parseChanges } from './output.js';
import type { Git } from './run.js';

/** The working tree as it is now: open it again to see later edits. */
export function openWorkingTree(git: Git, root: string): WorkingTree {
  const records = async (...args: string[]): Promise<string[]> =>
    (await git([...args, '-z'])).toString().split('\0').slice(0, -1);
  const uncommitted = lazy(async () => {
    // Asked for both, `status` would read the files first and the folders afterwards.
    const [untracked, edited] = await Promise.all([
      records('ls-files', '--others', '--exclude-standard'),
      records('status', '--porcelain', '--no-renames', '--untracked-files=no'),
    ]);
    return { tracked: edited.map((line) => line.slice(3)), untracked };
  });

  return {
    uncommitted,
    async withEdits(committed, since) {
      const { tracked } = await uncommitted();
      if (tracked.length === 0) return committed;
      // diff-index also lists files that were only touched, so `status` says which ones count.
      const edited = new Set(tracked);
      const isEdited = ({ path, oldPath }: FileChange): boolean =>
        edited.has(path) || edited.has(oldPath);
      const output = await git(['diff-index', '-z', '-M', since, '--']);
      const live = parseChanges(output.toString()).get('') ?? [];
      return [...committed.filter((change) => !isEdited(change)), ...live.filter(isEdited)];
    },
    async read(paths, maxBytes) {
      const contents = new Map<string, FileContent>();
      for (const path of paths) {
        const content = await readFileContent(join(root, path), maxBytes);
        if (content) contents.set(path, content);
      }
      return contents;
    },
  };
}
