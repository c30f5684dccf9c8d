import { statSync } from 'node:fs';
import { join } from 'node:path';
import { ConfigError } from '../../core/errors.js';
import { MAX_FILE_BYTES } from '../../core/limits.js';
import { textOf } from '../../core/ports/repository.js';
import { branchName } from '../../facts/git/position.js';
import { openRepository } from '../../integrations/git/repository.js';
import type { Git } from '../../integrations/git/run.js';
import { readFileContent } from '../../integrations/read-file.js';
import { findBase, findCheckedOut } from '../revisions.js';
import { listFiles, type Workspace } from '../workspace.js';

/** The working tree, as `init` finds it. */
export interface ProjectFiles {
  defaultBranch: string;
  /** The files that git does not ignore. */
  paths: string[];
  has(path: string): boolean;
  /** Empty if there is no such text file. */
  read(path: string): Promise<string>;
  isExecutable(path: string): boolean;
}

/** The base that a check would use. A new repository has none, so its present branch is taken. */
async function defaultBranchOf(git: Git): Promise<string> {
  const repository = openRepository(git);
  try {
    const base = await findBase(git, repository, await findCheckedOut(git, repository));
    return branchName(base.name);
  } catch {
    return (await git(['branch', '--show-current'])).toString().trim() || 'main';
  }
}

export function requireWorkingTree({ isBare }: Workspace): void {
  if (isBare) {
    throw new ConfigError(
      'This repository has no working tree. Run `init` in a clone that has one.',
    );
  }
}

export async function openProject(workspace: Workspace): Promise<ProjectFiles> {
  requireWorkingTree(workspace);
  const { root, git } = workspace;
  const paths = new Set(await listFiles(workspace, '--cached', '--others'));
  return {
    defaultBranch: await defaultBranchOf(git),
    paths: [...paths].sort(),
    has: (path) => paths.has(path),
    read: async (path) => textOf(await readFileContent(join(root, path), MAX_FILE_BYTES)) ?? '',
    isExecutable: (path) =>
      ((statSync(join(root, path), { throwIfNoEntry: false })?.mode ?? 0) & 0o100) !== 0,
  };
}
