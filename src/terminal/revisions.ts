import { InfraError } from '../core/errors.js';
import { branchName } from '../collectors/position-type.js';
import type { Repository } from '../core/ports/repository.js';
import { type Git, lineOrNull } from '../integrations/git/run.js';

export interface Revision {
  name: string;
  commit: string;
}

async function firstKnown(repository: Repository, names: string[]): Promise<Revision | null> {
  for (const name of names) {
    const commit = await repository.commitOf(name);
    if (commit) return { name, commit };
  }
  return null;
}

async function cureFor(repository: Repository, name: string): Promise<string> {
  const branch = branchName(name);
  const fetch = `git fetch origin ${branch}:refs/remotes/origin/${branch}`;
  return (await repository.isShallow())
    ? `This clone is shallow: run \`git fetch --unshallow\` and \`${fetch}\`, or give actions/checkout \`fetch-depth: 0\`. If base has another name, give it with --base.`
    : `Fetch it with \`${fetch}\`, or name another with --base or \`base_branch\`.`;
}

/** The branch that a symbolic reference points at. */
function target(git: Git, reference: string): Promise<string | null> {
  return lineOrNull(git(['symbolic-ref', '--quiet', '--short', reference]));
}

/** A shallow clone of one branch calls that branch the default, and would be checked against itself. */
async function remoteDefault(git: Git, repository: Repository): Promise<string[]> {
  const name = await target(git, 'refs/remotes/origin/HEAD');
  if (name === null) return [];
  const isOwn = name === `origin/${(await target(git, 'HEAD')) ?? ''}`;
  return isOwn && (await repository.isShallow()) ? [] : [name];
}

/** A clone often has base only as a remote-tracking branch. */
export async function findBase(
  git: Git,
  repository: Repository,
  named?: string,
): Promise<Revision> {
  const names = named ? [named] : [...(await remoteDefault(git, repository)), 'main', 'master'];
  const base = await firstKnown(
    repository,
    names.flatMap((name) => [name, `origin/${name}`]),
  );
  if (base) return base;
  const cure = await cureFor(repository, named ?? 'main');
  throw new InfraError(`The base branch ${names.join(' or ')} is not in this repository. ${cure}`);
}

export async function findRevision(
  repository: Repository,
  flag: string,
  name: string,
): Promise<Revision> {
  const revision = await firstKnown(repository, [name]);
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
