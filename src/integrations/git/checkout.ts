import { mkdtemp } from 'node:fs/promises';
import { join } from 'node:path';
import { InfraError } from '../../core/errors.js';
import type { Repository } from '../../core/ports/repository.js';
import { openRepository } from './repository.js';
import { createGit, type Git, GitError } from './run.js';

/** The Action's own blobless clone. It has files on disk only where a command needs them. */
export interface Checkout {
  repository: Repository;
  /** Gives the branch's present tip. */
  fetchBranch(name: string): Promise<string>;
  /** One fetch for all that are not here yet. */
  fetchCommits(commits: readonly string[]): Promise<void>;
  /** Gives the folder. */
  checkOut(commit: string): Promise<string>;
  /** Gives the folder, or null if the two conflict. */
  checkOutMerge(base: string, head: string): Promise<string | null>;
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

/** Settings given through the environment reach git's own lazy fetches, and no file or command line. */
function configured(env: NodeJS.ProcessEnv, remote: Remote): NodeJS.ProcessEnv {
  const header = `http.${remote.serverUrl}/.extraheader`;
  const settings = [
    // The empty value drops a header of the runner's own configuration; GitHub refuses two.
    [header, ''],
    [header, `AUTHORIZATION: basic ${basicCredentials(remote.token)}`],
    // A set-up command may install hooks, which would run with the token and could refuse a merge.
    ['core.hooksPath', '/dev/null'],
    ['gc.auto', '0'],
    ['maintenance.auto', 'false'],
    ['user.name', 'Pre-Gauntlet'],
    ['user.email', 'pre-gauntlet@localhost'],
  ];
  const first = Number(env.GIT_CONFIG_COUNT ?? 0);
  const variables = settings.flatMap(([key, value], index): [string, string | undefined][] => [
    [`GIT_CONFIG_KEY_${first + index}`, key],
    [`GIT_CONFIG_VALUE_${first + index}`, value],
  ]);
  return {
    ...env,
    ...Object.fromEntries(variables),
    GIT_CONFIG_COUNT: `${first + settings.length}`,
  };
}

async function fetchFrom(
  git: Git,
  wanted: readonly string[],
  options: string[] = [],
): Promise<void> {
  const args = [
    ...options,
    ...['fetch', '--quiet', '--no-tags', '--no-write-fetch-head', '--no-recurse-submodules'],
    ...['--filter=blob:none', '--stdin', 'origin'],
  ];
  const send = (): Promise<unknown> => git(args, { input: `${wanted.join('\n')}\n` });
  await send().catch((error: unknown) => {
    const isPassing = /returned error: 5|RPC failed|early EOF|reset|timed out/i;
    if (error instanceof GitError && isPassing.test(error.stderr)) return send();
    throw error;
  });
}

/** Makes an empty clone in `folder`, which the caller removes. */
export async function createCheckout(
  folder: string,
  remote: Remote,
  runnerEnv: NodeJS.ProcessEnv,
): Promise<Checkout> {
  const env = configured(runnerEnv, remote);
  const gitDirectory = await mkdtemp(join(folder, 'git-'));
  const git = createGit({ directory: gitDirectory, env });
  // A fetch that may fetch what it misses calls itself without end on a server of plain files.
  const fetcher = createGit({ directory: gitDirectory, env: { ...env, GIT_NO_LAZY_FETCH: '1' } });
  await git(['init', '--quiet', '--bare', '--template=']);
  await git(['remote', 'add', 'origin', `${remote.serverUrl}/${remote.repository}.git`]);

  const fetch = async (wanted: readonly string[], options?: string[]): Promise<void> => {
    await fetchFrom(fetcher, wanted, options);
    // A running git may overlook the new pack, and fetch its objects again.
    repository.release();
  };
  const repository = openRepository(git, {
    prefetch: (ids) => fetch(ids, ['-c', 'fetch.negotiationAlgorithm=noop']),
  });
  const fetched = new Set<string>();

  async function checkOut(commit: string): Promise<string> {
    const directory = join(await mkdtemp(join(folder, 'tree-')), remote.repository);
    await git(['worktree', 'add', '--quiet', '--detach', directory, commit]);
    return directory;
  }

  return {
    repository,
    checkOut,
    async fetchBranch(name) {
      const ref = `refs/remotes/origin/${name}`;
      await fetch([`+refs/heads/${name}:${ref}`]).catch((error: unknown) => {
        if (!(error instanceof GitError && error.stderr.includes('find remote ref'))) throw error;
        throw new InfraError(
          `The base branch \`${name}\` does not exist. Correct \`base_branch\`, or retarget the pull request.`,
        );
      });
      return (await git(['rev-parse', '--verify', ref])).toString().trim();
    },
    async fetchCommits(commits) {
      const wanted = [...new Set(commits)].filter((commit) => !fetched.has(commit));
      if (wanted.length === 0) return;
      await fetch(wanted.map((commit) => `${commit}:refs/fetched/${commit}`));
      for (const commit of wanted) fetched.add(commit);
    },
    async checkOutMerge(base, head) {
      const directory = await checkOut(base);
      const merge = ['merge', '--quiet', '--no-edit', '--no-ff', '--no-gpg-sign', head];
      try {
        await createGit({ directory, env })(merge);
        return directory;
      } catch (error) {
        if (error instanceof GitError && error.exitCode === 1) return null;
        throw error;
      }
    },
  };
}
