import { spawnSync } from 'node:child_process';

/** Opens the files in the user's editor and waits. False if there is none, or it failed. */
export function openEditor(paths: readonly string[], root: string): boolean {
  const editor = [process.env.EDITOR, process.env.VISUAL].find(Boolean);
  if (!editor || paths.length === 0) return false;
  // As in git, the variable is a shell command, such as `code --wait`; the paths stay arguments.
  const files = paths.map((path) => `./${path}`);
  const { status } = spawnSync('sh', ['-c', `${editor} "$@"`, 'sh', ...files], {
    cwd: root,
    stdio: ['inherit', process.stderr, 'inherit'],
  });
  return status === 0;
}
