import { existsSync, lstatSync } from 'node:fs';
import { join } from 'node:path';
import { lazy } from '../../core/once.js';
import type { FileChange, FileContent, WorkingTree } from '../../core/ports/repository.js';
import { readFileContent } from '../read-file.js';
import { parseChanges } from './output.js';
import type { Git } from './run.js';

/** To find renames, git hashes a file on disk without storing it, so that id cannot be read. */
function onDisk(change: FileChange): FileChange {
  const { before, after } = change;
  const isStored = !after || after.kind === 'submodule' || after.id === before?.id;
  return isStored ? change : { ...change, after: { ...after, id: null } };
}

/** The working tree as it is now: open it again to see later edits. */
export function openWorkingTree(git: Git, root: string): WorkingTree {
  const records = async (...args: string[]): Promise<string[]> =>
    (await git([...args, '-z'])).toString().split('\0').slice(0, -1);
  const status = lazy(async () => {
    // Only `status` sees a submodule's untracked files.
    const mode = existsSync(join(root, '.gitmodules')) ? 'normal' : 'no';
    // Two processes at once are quicker than one `status` that looks for both in turn.
    const [untracked, lines] = await Promise.all([
      records('ls-files', '--others', '--exclude-standard'),
      records('status', '--porcelain', '--no-renames', `--untracked-files=${mode}`),
    ]);
    const edits = lines.filter((line) => !line.startsWith('??'));
    return {
      untracked,
      tracked: edits.map((line) => line.slice(3)),
      unstaged: new Set(edits.filter((line) => line[1] !== ' ').map((line) => line.slice(3))),
    };
  });

  return {
    uncommitted: status,
    async withEdits(committed, since) {
      const { tracked, unstaged } = await status();
      if (tracked.length === 0) return committed;
      // diff-index also lists files that were only touched, so `status` says which ones count.
      const edited = new Set(tracked);
      const isEdited = ({ path, oldPath }: FileChange): boolean =>
        edited.has(path) || edited.has(oldPath);
      const output = await git(['diff-index', '-z', '-M', since, '--']);
      const live = (parseChanges(output.toString()).get('') ?? [])
        .filter(isEdited)
        .map((change) => (unstaged.has(change.path) ? onDisk(change) : change));
      return [...committed.filter((change) => !isEdited(change)), ...live];
    },
    isLink: (path) =>
      lstatSync(join(root, path), { throwIfNoEntry: false })?.isSymbolicLink() === true,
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
