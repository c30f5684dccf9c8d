import { mkdir, mkdtemp, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { InfraError } from '../../core/errors.js';
import type { Repository } from '../../core/ports/repository.js';
import { withGitConfig, withoutRepository } from './environment.js';
import { openRepository } from './repository.js';
import { createGit, type Git, GitError, lineOrNull } from './run.js';

/** The Action's own blobless clone. It has files on disk only where a command needs them. */
export interface Checkout {
  repository: Repository;
  /** Gives the branch's present tip. */
  fetchBranch(name: string): Promise<string>;
  /** The tips of the branches that match, by name. It fetches nothing. */
  listBranches(globs: readonly string[]): Promise<Map<string, string>>;
  /** One fetch for all that are not here yet. */
  fetchCommits(commits: readonly string[]): Promise<void>;
  /** Gives the folder. */
  checkOut(commit: string, options?: { lfs: boolean }): Promise<string>;
  /** Gives the folder, or null if the two conflict. */
  checkOutMerge(base: string, head: string, options?: { lfs: boolean }): Promise<string | null>;
}

export interface Remote {
  serverUrl: string;
  /** `owner/name`. */
  repository: string;
  token: string;
}

export function basicCredentials(token: string): string {
  return Buffer.from(`x-access-token:${token}`).toString('base64');
}

/** A transfer that is silent for this long is given up, and tried again. */
const STALL_SECONDS = 20;

const FETCH = [
  ...['fetch', '--quiet', '--no-tags', '--no-write-fetch-head', '--no-recurse-submodules'],
  ...['--filter=blob:none', '--stdin', 'origin'],
];

/** How a SHA-1 clone fails to fetch from a SHA-256 repository. */
const NEEDS_SHA256 = /server sha256|object format|find remote ref [\da-f]{64}\b/;
const NO_SUCH_COMMIT = /not our ref|unadvertised object|find remote ref/;

function says(error: unknown, pattern: RegExp): boolean {
  return error instanceof GitError && pattern.test(error.stderr);
}

function lfsVariables({ lfs } = { lfs: false }): NodeJS.ProcessEnv {
  return { GIT_LFS_SKIP_SMUDGE: lfs ? '0' : '1' };
}

function environmentFor(remote: Remote, env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  const header = `http.${remote.serverUrl}/.extraheader`;
  return withGitConfig(withoutRepository(env), [
    // The empty value drops a header of the runner's own configuration; GitHub refuses two.
    [header, ''],
    [header, `AUTHORIZATION: basic ${basicCredentials(remote.token)}`],
    ['http.lowSpeedLimit', '1'],
    ['http.lowSpeedTime', `${STALL_SECONDS}`],
    // A set-up command may install hooks, which would run with the token and could refuse a merge.
    ['core.hooksPath', '/dev/null'],
    ['gc.auto', '0'],
    ['maintenance.auto', 'false'],
    ['user.name', 'Pre-Gauntlet'],
    ['user.email', 'pre-gauntlet@localhost'],
  ]);
}

type Fetch = (ids: readonly string[]) => Promise<void>;

/** Leaves out the objects that an earlier call has fetched. */
function onlyNew(fetch: Fetch): Fetch {
  const fetched = new Set<string>();
  return async (ids) => {
    const wanted = [...new Set(ids)].filter((id) => !fetched.has(id));
    if (wanted.length > 0) await fetch(wanted);
    for (const id of wanted) fetched.add(id);
  };
}

/** Makes an empty clone in `folder`, which the caller removes. */
export async function createCheckout(
  folder: string,
  remote: Remote,
  runnerEnv: NodeJS.ProcessEnv,
): Promise<Checkout> {
  const env = environmentFor(remote, runnerEnv);
  const clone = await mkdtemp(join(folder, 'git-'));
  // With `safe.bareRepository=explicit`, git uses a bare repository only if it is named.
  const gitWith = (more: NodeJS.ProcessEnv): Git =>
    createGit({ directory: clone, env: { ...env, GIT_DIR: clone, ...more } });
  const git = gitWith({});
  // On a server of plain files, a fetch that may fetch lazily calls itself without end.
  const fetcher = gitWith({ GIT_NO_LAZY_FETCH: '1' });

  async function initialise(format: 'sha1' | 'sha256'): Promise<void> {
    await rm(clone, { recursive: true });
    await mkdir(clone);
    await git(['init', '--quiet', '--bare', '--template=', `--object-format=${format}`]);
    await git(['remote', 'add', 'origin', `${remote.serverUrl}/${remote.repository}.git`]);
  }

  let isEmpty = true;
  async function fetch(wanted: readonly string[], options: string[] = []): Promise<void> {
    const send = (): Promise<unknown> =>
      fetcher([...options, ...FETCH], { input: `${wanted.join('\n')}\n` });
    // Asking for the hash function first would cost every run a listing of all references.
    await send().catch(async (error: unknown) => {
      if (!isEmpty || !says(error, NEEDS_SHA256)) throw error;
      await initialise('sha256');
      await send();
    });
    isEmpty = false;
    // A running git may overlook the new pack, and fetch its objects again.
    repository.release();
  }

  const fetchCommits = onlyNew((ids) => fetch(ids.map((id) => `${id}:refs/fetched/${id}`)));
  const fetchBlobs = onlyNew((ids) => fetch(ids, ['-c', 'fetch.negotiationAlgorithm=noop']));

  /** Git calls a commit missing when its lazy fetch fails. Only the server can say that it is. */
  async function commitOf(revision: string): Promise<string | null> {
    const commit = await repository.commitOf(revision);
    if (commit || !/^(?:[\da-f]{40}|[\da-f]{64})$/.test(revision)) return commit;
    try {
      await fetchCommits([revision]);
    } catch (error) {
      if (says(error, NO_SUCH_COMMIT)) return null;
      throw error;
    }
    return repository.commitOf(revision);
  }

  async function checkOut(commit: string, options?: { lfs: boolean }): Promise<string> {
    const directory = join(await mkdtemp(join(folder, 'tree-')), remote.repository);
    const add = ['worktree', 'add', '--quiet', '--detach', directory, commit];
    await gitWith(lfsVariables(options))(add);
    return directory;
  }

  await initialise('sha1');
  const repository = openRepository(git, fetchBlobs);

  return {
    repository: { ...repository, commitOf },
    checkOut,
    fetchCommits,
    async fetchBranch(name) {
      const ref = `refs/remotes/origin/${name}`;
      await fetch([`+refs/heads/${name}:${ref}`]).catch((error: unknown) => {
        if (!says(error, /find remote ref/)) throw error;
        throw new InfraError(
          `The base branch \`${name}\` does not exist. Correct \`base_branch\`, or retarget the pull request.`,
        );
      });
      return (await git(['rev-parse', '--verify', ref])).toString().trim();
    },
    async listBranches(globs) {
      const refs = globs.map((glob) => `refs/heads/${glob}`);
      const lines = (await git(['ls-remote', '--heads', 'origin', ...refs])).toString();
      const found = [...lines.matchAll(/^(\w+)\trefs\/heads\/(.+)$/gm)];
      return new Map(found.map(([, commit = '', name = '']) => [name, commit]));
    },
    async checkOutMerge(base, head, options) {
      const directory = await checkOut(base, options);
      const inTree = createGit({ directory, env: { ...env, ...lfsVariables(options) } });
      const merge = inTree(['merge', '--quiet', '--no-edit', '--no-ff', '--no-gpg-sign', head]);
      return (await lineOrNull(merge)) === null ? null : directory;
    },
  };
}
