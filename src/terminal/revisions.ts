import { InfraError } from '../core/errors.js';
import type { Repository, Revision } from '../core/ports/repository.js';
import { branchName } from '../facts/git/position.js';
import { type Git, lineOrNull } from '../integrations/git/run.js';

/** Names that default branches usually have. */
const TRUNK_NAME =
  /^(main(line)?|master|trunk|default|dev(el(op(ment)?)?)?|next|canary|(un)?stable|staging|prod(uction)?|(release[-/])?v?\d+(\.\d+)*(\.x)?)$/;

/** By its full reference, since git would prefer a tag of the same name. */
async function findBranch(repository: Repository, name: string): Promise<Revision | null> {
  if (/^HEAD\b|@\{/.test(name)) return null;
  const exact =
    (await repository.commitOf(`refs/remotes/${name}`)) ??
    (await repository.commitOf(`refs/heads/${name}`));
  if (exact) return { name, commit: exact };
  // A clone often has base only as a remote-tracking branch.
  const commit = await repository.commitOf(`refs/remotes/origin/${name}`);
  return commit ? { name: `origin/${name}`, commit } : null;
}

async function findAny(repository: Repository, name: string): Promise<Revision | null> {
  const branch = await findBranch(repository, name);
  if (branch) return branch;
  const commit = await repository.commitOf(name);
  return commit ? { name, commit } : null;
}

async function cureFor(repository: Repository, name: string): Promise<string> {
  const branch = branchName(name);
  const fetch = `git fetch origin ${branch}:refs/remotes/origin/${branch}`;
  return (await repository.isShallow())
    ? `This clone is shallow: run \`git fetch --unshallow\` and \`${fetch}\`, or give actions/checkout \`fetch-depth: 0\`. If base has another name, give it with --base.`
    : `Fetch it with \`${fetch}\`, or name another with --base or \`base_branch\`.`;
}

/** The branch that a symbolic reference points at. */
async function target(git: Git, reference: string): Promise<string | undefined> {
  const full = await lineOrNull(git(['symbolic-ref', '--quiet', reference]));
  return full?.replace(/^refs\/(heads|remotes)\//, '');
}

/** Also true for a detached head at the branch's tip. */
async function isCheckedItself(
  repository: Repository,
  head: Revision,
  branch: Revision,
): Promise<boolean> {
  if (branchName(head.name) === branchName(branch.name)) return true;
  return head.commit === branch.commit && !(await findBranch(repository, head.name));
}

/**
 * `origin/HEAD`, else `main` or `master`. In a clone of another clone, `origin/HEAD` is whichever
 * branch was checked out there, and a branch that is checked against itself always passes.
 */
async function defaultBase(
  git: Git,
  repository: Repository,
  head: Revision,
): Promise<Revision | null> {
  const name = await target(git, 'refs/remotes/origin/HEAD');
  const remote = name ? await findBranch(repository, name) : null;
  if (remote && !(await isCheckedItself(repository, head, remote))) return remote;
  if (remote && TRUNK_NAME.test(branchName(remote.name))) return remote;
  const usual = (await findBranch(repository, 'main')) ?? (await findBranch(repository, 'master'));
  if (usual || !remote) return usual;
  // Only a clone of all branches shows that there is no `main`.
  const fetched = await lineOrNull(git(['config', '--get-all', 'remote.origin.fetch']));
  return fetched?.includes('*') ? remote : null;
}

export async function findBase(
  git: Git,
  repository: Repository,
  head: Revision,
  named?: string,
): Promise<Revision> {
  const base = await (named ? findAny(repository, named) : defaultBase(git, repository, head));
  if (base) return base;
  const cure = await cureFor(repository, named ?? 'main');
  throw new InfraError(
    `The base branch ${named ?? 'main or master'} is not in this repository. ${cure}`,
  );
}

export async function findRevision(
  repository: Repository,
  flag: string,
  name: string,
): Promise<Revision> {
  const revision = await findAny(repository, name);
  if (revision) return revision;
  throw new InfraError(
    `${flag} ${name} is no commit of this repository. Check the name, or fetch it.`,
  );
}

export async function findCheckedOut(git: Git, repository: Repository): Promise<Revision> {
  const [commit, branch] = await Promise.all([repository.commitOf('HEAD'), target(git, 'HEAD')]);
  if (commit) return { name: branch ?? 'HEAD', commit };
  throw new InfraError('This branch has no commits yet. Commit something, then check again.');
}
