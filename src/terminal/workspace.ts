import { realpath } from 'node:fs/promises';
import { basename, dirname, isAbsolute, join, relative, resolve } from 'node:path';
import { ConfigError, InfraError } from '../core/errors.js';
import { createGit, type Git, GitError } from '../integrations/git/run.js';

/** The repository that the command was started in. */
export interface Workspace {
  /** The top of the working tree; for a bare repository, the present folder. */
  root: string;
  isBare: boolean;
  git: Git;
}

export async function findWorkspace(): Promise<Workspace> {
  const here = process.cwd();
  const gitIn = (directory: string): Git => createGit({ directory, env: process.env });
  try {
    const answer = await gitIn(here)(['rev-parse', '--is-inside-work-tree', '--show-cdup']);
    const [isInside, up = ''] = answer.toString().split('\n');
    const isBare = isInside !== 'true';
    const root = isBare ? here : resolve(here, up);
    return { root, isBare, git: gitIn(root) };
  } catch (error) {
    if (!(error instanceof GitError) || !error.stderr.includes('not a git repository')) throw error;
    throw new InfraError('This folder is not in a git repository. Run the command inside one.');
  }
}

/** A path as typed in the present folder, from the repository's root; null if it lies outside. */
export async function fromRoot({ root }: Workspace, typed: string): Promise<string | null> {
  const full = resolve(typed.replaceAll('\\', '/'));
  const folder = await realpath(dirname(full)).catch(() => dirname(full));
  const path = relative(root, join(folder, basename(full)));
  return path.split('/')[0] === '..' || isAbsolute(path) ? null : path;
}

export async function specPath(workspace: Workspace, typed: string): Promise<string> {
  const path = await fromRoot(workspace, typed);
  if (path !== null) return path;
  throw new ConfigError(`${typed} is outside the repository. Move the spec into it.`);
}
