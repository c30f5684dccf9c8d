import { branchName, type Position } from '../collectors/position-type.js';
import type { Commit, Repository } from '../core/ports/repository.js';

const PAGE_SIZE = 500;
/** How much history is searched for each pull request that is wanted. */
const COMMITS_FOR_EACH = 50;

const NUMBER = /^Merge pull request #(\d+)|\(#(\d+)\)$/;
const MERGED_BRANCH = /^Merge (?:remote-tracking )?branch '(?:\w+\/)?(.+?)'/;

/** A pull request, as far as git remembers it. */
export interface MergedWork {
  /** What it became on base. */
  commit: Commit;
  number: number | null;
  title: string;
  /** Base's tip just before. */
  base: string;
  head: string;
  /** Without its own commits, nothing shows where it left base, and so nothing has drifted. */
  hasBranch: boolean;
}

function numberOf({ subject }: Commit): number | null {
  const [, merged, squashed] = NUMBER.exec(subject.trim()) ?? [];
  return Number(merged ?? squashed) || null;
}

/** Base's commits, newest first. A `git pull` on base has base as its second parent. */
async function* mainline(repository: Repository, base: Position['base']): AsyncGenerator<Commit> {
  const isPull = ({ parents, subject }: Commit): boolean =>
    parents.length > 1 && MERGED_BRANCH.exec(subject)?.[1] === branchName(base.name);
  let to: string | undefined = base.commit;
  while (to !== undefined) {
    const page: Commit[] = await repository.log({ to, mainline: true, limit: PAGE_SIZE });
    const pull = page.find(isPull);
    yield* pull ? page.slice(0, page.indexOf(pull)) : page;
    to = pull ? pull.parents[1] : page.at(-1)?.parents[0];
  }
}

/** The head of a squashed pull request, if it was fetched. A number alone may be an issue's. */
async function fetchedHead(repository: Repository, commit: Commit): Promise<string | null> {
  const [base = ''] = commit.parents;
  const number = numberOf(commit);
  const head = number && (await repository.commitOf(`refs/pull/${number}/head`));
  const fork = head && (await repository.mergeBase(base, head));
  if (!head || !fork) return null;
  const pathsIn = async (from: string, to: string): Promise<string[]> =>
    (await repository.diff(from, to, 'without-renames')).map(({ path }) => path);
  const own = new Set(await pathsIn(fork, head));
  return (await pathsIn(base, commit.hash)).every((path) => own.has(path)) ? head : null;
}

async function workOf(repository: Repository, commit: Commit): Promise<MergedWork> {
  const { parents, subject, body, hash } = commit;
  const [base = '', merged] = parents;
  const branch = merged ?? (await fetchedHead(repository, commit));
  const [firstLine = ''] = body.trim().split('\n', 1);
  const title = subject.startsWith('Merge pull request') && firstLine ? firstLine : subject;
  const number = numberOf(commit);
  return { commit, number, title, base, head: branch ?? hash, hasBranch: branch !== null };
}

/** The latest merges and squashes of base. Where history marks none, each commit stands for one. */
export async function lastMergedWork(
  repository: Repository,
  base: Position['base'],
  count: number,
): Promise<{ work: MergedWork[]; unit: 'pull request' | 'commit' }> {
  const marked: Commit[] = [];
  const plain: Commit[] = [];
  for await (const commit of mainline(repository, base)) {
    if (commit.parents.length === 0) break;
    (commit.parents.length > 1 || numberOf(commit) ? marked : plain).push(commit);
    if (marked.length === count || plain.length > count * COMMITS_FOR_EACH) break;
  }
  const isMarked = marked.length > 0;
  const work: MergedWork[] = [];
  for (const commit of isMarked ? marked : plain.slice(0, count))
    work.push(await workOf(repository, commit));
  return { work, unit: isMarked ? 'pull request' : 'commit' };
}
