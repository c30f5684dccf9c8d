// No event says which files a command wrote, so the specs are compared before and after.
import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { sha256 } from '../../core/digest.js';
import { MAX_SPEC_BYTES } from '../../core/limits.js';
import { withoutRepository } from '../../integrations/git/environment.js';
import { createGit, type Git } from '../../integrations/git/run.js';
import { openWorkingTree } from '../../integrations/git/working-tree.js';
import { possibleSpecs } from './possible-specs.js';

/** A working tree before the first command of a turn. */
export interface TreeBefore {
  top: string;
  /** In milliseconds since 1970. */
  time: number;
  /** Of the specs that were uncommitted. */
  digests: Record<string, string>;
}

function gitIn(top: string): Git {
  return createGit({ directory: top, env: withoutRepository(process.env) });
}

function digestOf(file: string): string {
  const { size } = statSync(file);
  return size > MAX_SPEC_BYTES ? String(size) : sha256(readFileSync(file));
}

function specsAmong(paths: string[], top: string): string[] {
  return possibleSpecs([...new Set(paths)].map((path) => join(top, path)));
}

async function uncommitted(top: string): Promise<string[]> {
  const { tracked, untracked } = await openWorkingTree(gitIn(top), top).uncommitted();
  return [...tracked, ...untracked];
}

/** The reflog tells the commits that were made here from those that a pull or a switch brought. */
async function committedSince({ top, time }: TreeBefore): Promise<string[]> {
  const since = `--max-age=${Math.floor(time / 1000)}`;
  const made = ['--walk-reflogs', '--grep-reflog=^commit', since, '--ignore-missing', 'HEAD', '--'];
  const git = gitIn(top);
  const input = String(await git(['log', '--no-show-signature', '--format=%H', ...made]));
  if (input === '') return [];
  const files = ['diff-tree', '--stdin', '-r', '-z', '--root', '--name-only', '--no-commit-id'];
  return String(await git(files, { input })).split('\0');
}

export async function takeBaseline(top: string): Promise<TreeBefore> {
  const time = Date.now();
  const specs = specsAmong(await uncommitted(top), top);
  return { top, time, digests: Object.fromEntries(specs.map((file) => [file, digestOf(file)])) };
}

export async function specsWrittenSince(baseline: TreeBefore): Promise<string[]> {
  const { top, time, digests } = baseline;
  const paths = await Promise.all([uncommitted(top), committedSince(baseline)]);
  return specsAmong(paths.flat(), top).filter(
    (file) => statSync(file).ctimeMs >= time && digestOf(file) !== digests[file],
  );
}
