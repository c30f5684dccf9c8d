import type { Commit, Repository, Revision } from '../core/ports/repository.js';
import { branchName } from '../facts/git/position.js';
import { namedSpecs } from '../spec/description.js';
import { createSpecReader } from '../spec/reader.js';
import type { InspectionRequest } from './inspection.js';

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

/** Whether history shows that the commit merged a pull request. */
export function isMarked(commit: Commit): boolean {
  return commit.parents.length > 1 || numberOf(commit) !== null;
}

/** Base's commits, newest first. A `git pull` on base has base as its second parent. */
async function* mainline(repository: Repository, base: Revision): AsyncGenerator<Commit> {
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

export interface PastMerges {
  /** Newest first. */
  work: MergedWork[];
  unit: 'pull request' | 'commit';
  /** How many commits among them are no pull request's, as far as git shows, and have no spec. */
  leftOut: number;
}

/**
 * The latest merges and squashes of base. A rebase merge leaves no mark, so each other commit with a
 * spec stands for a pull request. Where history marks none at all, every commit does.
 */
export async function lastMergedWork(
  { repository, base, settings }: Pick<InspectionRequest, 'repository' | 'base' | 'settings'>,
  count: number,
): Promise<PastMerges> {
  const reader = createSpecReader(settings);
  const hasSpec = async ({ hash, parents, body }: Commit): Promise<boolean> =>
    namedSpecs(body).length > 0 ||
    (await repository.diff(parents, hash, 'without-renames')).some(
      ({ path, after }) => after && reader.isSpec(path),
    );

  const seen: Commit[] = [];
  const chosen: Commit[] = [];
  let leftOut = 0;
  let hasMarks = false;
  for await (const commit of mainline(repository, base)) {
    if (commit.parents.length === 0) break;
    seen.push(commit);
    hasMarks ||= isMarked(commit);
    if (chosen.length < count) {
      if (isMarked(commit) || (await hasSpec(commit))) chosen.push(commit);
      else leftOut++;
    }
    if ((hasMarks && chosen.length === count) || seen.length > count * COMMITS_FOR_EACH) break;
  }
  const work: MergedWork[] = [];
  for (const commit of hasMarks ? chosen : seen.slice(0, count))
    work.push(await workOf(repository, commit));
  return hasMarks ? { work, unit: 'pull request', leftOut } : { work, unit: 'commit', leftOut: 0 };
}
