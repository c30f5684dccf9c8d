import { existsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { ConfigError } from '../../core/errors.js';
import { MAX_FILE_BYTES } from '../../core/limits.js';
import { textOf } from '../../core/ports/repository.js';
import { type Git, lineOrNull } from '../../integrations/git/run.js';
import { readFileContent } from '../../integrations/read-file.js';
import type { Workspace } from '../workspace.js';

/** The working tree, as `init` finds it. */
export interface ProjectFiles {
  defaultBranch: string;
  /** All that git does not ignore. */
  paths: string[];
  has(path: string): boolean;
  /** Even if git ignores it. */
  exists(path: string): boolean;
  /** Empty if there is no such text file. */
  read(path: string): Promise<string>;
  isExecutable(path: string): boolean;
}

/** Unlike a check, `init` also runs before the first commit, and then takes the present branch. */
async function defaultBranchOf(git: Git): Promise<string> {
  const target = (name: string): Promise<string | null> =>
    lineOrNull(git(['symbolic-ref', '--quiet', name]));
  const usual = ['heads/main', 'remotes/origin/main', 'heads/master', 'remotes/origin/master'];
  const refs = usual.map((name) => `refs/${name}`);
  const present = (await git(['for-each-ref', '--format=%(refname)', ...refs]))
    .toString()
    .split('\n');
  const ref =
    (await target('refs/remotes/origin/HEAD')) ??
    refs.find((name) => present.includes(name)) ??
    (await target('HEAD'));
  return ref?.replace(/^refs\/(heads|remotes\/origin)\//, '') ?? 'main';
}

export async function openProject({ root, git, isBare }: Workspace): Promise<ProjectFiles> {
  if (isBare) {
    throw new ConfigError(
      'This repository has no working tree. Run `init` in a clone that has one.',
    );
  }
  const listing = await git(['ls-files', '-z', '--cached', '--others', '--exclude-standard']);
  const paths = new Set(listing.toString().split('\0').filter(Boolean));
  return {
    defaultBranch: await defaultBranchOf(git),
    paths: [...paths].sort(),
    has: (path) => paths.has(path),
    read: async (path) => textOf(await readFileContent(join(root, path), MAX_FILE_BYTES)) ?? '',
    exists: (path) => existsSync(join(root, path)),
    isExecutable: (path) =>
      ((statSync(join(root, path), { throwIfNoEntry: false })?.mode ?? 0) & 0o100) !== 0,
  };
}
