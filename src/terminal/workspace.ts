import { existsSync } from 'node:fs';
import { realpath } from 'node:fs/promises';
import { basename, dirname, isAbsolute, join, relative, resolve } from 'node:path';
import { InfraError } from '../core/errors.js';
import { withoutRepository } from '../integrations/git/environment.js';
import { createGit, type Git, GitError } from '../integrations/git/run.js';
import { topAbove } from './repository-top.js';

/** The repository that the command was started in. */
export interface Workspace {
  /** The top of the working tree; without one, the present folder. */
  root: string;
  gitDirectory: string;
  isBare: boolean;
  isSparse: boolean;
  git: Git;
}

/** Null if git finds no repository. */
async function locate(here: string, env: NodeJS.ProcessEnv): Promise<Workspace | null> {
  const question = ['rev-parse', '--is-inside-work-tree', '--absolute-git-dir', '--show-cdup'];
  const answer = await createGit({ directory: here, env })(question).catch((error: unknown) => {
    const stderr = error instanceof GitError ? error.stderr : '';
    if (stderr.includes('not a git repository')) return null;
    if (!stderr.includes('safe.bareRepository')) throw error;
    throw new InfraError(
      'Git uses this bare repository only if it is named (`safe.bareRepository`). If you trust it, run the command with GIT_DIR set to its folder.',
    );
  });
  if (!answer) return null;
  const [isInside, gitDirectory = '', up = ''] = answer.toString().split('\n');
  const isBare = isInside !== 'true';
  const root = isBare ? here : resolve(here, up);
  const isSparse = existsSync(join(gitDirectory, 'info/sparse-checkout'));
  // Later calls run in `root`, where a relative path would mean another folder.
  const absolute = {
    ...(env.GIT_DIR && { GIT_DIR: gitDirectory }),
    ...(env.GIT_WORK_TREE && { GIT_WORK_TREE: resolve(env.GIT_WORK_TREE) }),
  };
  const git = createGit({ directory: root, env: { ...env, ...absolute } });
  return { root, gitDirectory, isBare, isSparse, git };
}

export async function findWorkspace(folder = '.'): Promise<Workspace> {
  const { env } = process;
  const here = await realpath(folder);
  const named = await locate(here, env);
  if (!named) {
    throw new InfraError('This folder is not in a git repository. Run the command inside one.');
  }
  if (!env.GIT_DIR || env.GIT_WORK_TREE || named.isBare || named.root !== here) return named;
  // A worktree's hook gets GIT_DIR alone, so git takes whatever folder it is in for the top.
  const found = await locate(here, withoutRepository(env));
  if (found?.gitDirectory !== named.gitDirectory) return { ...named, isBare: true };
  return (await locate(here, { ...env, GIT_WORK_TREE: found.root })) ?? named;
}

async function commonDirectoryOf({ git, root }: Workspace): Promise<string> {
  return realpath(resolve(root, String(await git(['rev-parse', '--git-common-dir'])).trimEnd()));
}

/** The worktree of `home`'s repository that holds the file. For a file in none, `home`. */
export async function worktreeOf(file: string, home: Workspace): Promise<Workspace> {
  const top = topAbove(file) ?? home.root;
  const other = top === home.root ? null : await findWorkspace(top).catch(() => null);
  const isLinked = other && (await commonDirectoryOf(other)) === (await commonDirectoryOf(home));
  return isLinked ? other : home;
}

/** A path as typed in the present folder, from the repository's root; null if it lies outside. */
export async function fromRoot({ root }: Workspace, typed: string): Promise<string | null> {
  const full = resolve(typed.replaceAll('\\', '/'));
  const folder = await realpath(dirname(full)).catch(() => dirname(full));
  const path = relative(root, join(folder, basename(full)));
  return path.split('/')[0] === '..' || isAbsolute(path) ? null : path;
}

/** What a report calls the file: from the repository's root or, outside it, as it was typed. */
export async function nameIn(workspace: Workspace, typed: string): Promise<string> {
  return (await fromRoot(workspace, typed)) ?? typed;
}

/** The paths that `git ls-files` gives for these arguments. Git's rules for ignoring apply. */
export async function listFiles({ git }: Workspace, ...args: string[]): Promise<string[]> {
  const listing = await git(['ls-files', '-z', '--exclude-standard', ...args]);
  return listing.toString().split('\0').filter(Boolean);
}
