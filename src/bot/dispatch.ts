import { messageOf } from '../core/errors.js';
import type { Catalogue, PullRequest } from '../core/ports/github.js';
import { reconcileOrFail, failure, setErrorStatus } from './fail-closed.js';
import { reconcileMergeGroup } from './merge-queue.js';
import type { RunOutcome, Run } from './run.js';
import type { RunCache } from './subject/run-cache.js';
import { sweep } from './sweep.js';
import type { EventTask } from './task.js';

/** Of 100 pull requests each, the most recently updated first. */
const CLOSED_PAGES_TO_REPAIR = 3;

export interface Services {
  run: Run;
  catalogue: Catalogue;
  cache: RunCache;
}

export async function dispatch(task: EventTask, services: Services): Promise<RunOutcome[]> {
  const { run } = services;
  switch (task.kind) {
    case 'nothing':
      return [];
    case 'pull-request':
      return reconcileNumber(run, task);
    case 'head':
      return reconcileHead(services, task.commit);
    case 'merge-group':
      return reconcileMergeGroup(run, task, (branch) => services.cache.queueOf(branch));
    case 'sweep':
      return sweepAll(services, task);
  }
}

/** Only their labels are at stake, so the open ones are checked even if these cannot be listed. */
async function recentlyClosed({ run, catalogue }: Services, pages: number): Promise<PullRequest[]> {
  try {
    return (await catalogue.recentlyClosed(pages)).filter(({ isOpen }) => !isOpen);
  } catch (error) {
    run.warn(`Closed pull requests keep their labels for now. ${messageOf(error)}`);
    return [];
  }
}

async function reconcileEach(run: Run, pullRequests: PullRequest[]): Promise<RunOutcome[]> {
  const outcomes: (RunOutcome | null)[] = [];
  for (const pullRequest of pullRequests) outcomes.push(await reconcileOrFail(run, pullRequest));
  return outcomes.filter((outcome) => outcome !== null);
}

async function reconcileHead(services: Services, commit: string): Promise<RunOutcome[]> {
  const { run } = services;
  const open = await run.openPullRequests().catch(async (error: unknown) => {
    await setErrorStatus(run, commit, error);
    throw error;
  });
  // The fork workflow also runs when a pull request closes.
  const known = [...open, ...(await recentlyClosed(services, 1))];
  return reconcileEach(
    run,
    known.filter(({ head }) => head.commit === commit),
  );
}

async function reconcileNumber(
  run: Run,
  { number, head, leftHead }: EventTask & { kind: 'pull-request' },
): Promise<RunOutcome[]> {
  let pullRequest: PullRequest;
  try {
    pullRequest = await run.github.pullRequest(number);
  } catch (error) {
    // A comment's event names no head, but the list of pull requests may still be readable.
    const open = head ? [] : await run.openPullRequests().catch(() => []);
    const commit = head ?? open.find((listed) => listed.number === number)?.head.commit;
    if (commit) await setErrorStatus(run, commit, error);
    return [failure(run, number, error)];
  }
  const outcomes = await reconcileEach(run, [pullRequest]);
  if (leftHead && !outcomes[0]?.isReadOnly) {
    // Other pull requests at its previous head may still show its status, if that was the worse one.
    const left = (await run.openPullRequests()).filter(
      (other) => other.head.commit === leftHead && other.number !== number,
    );
    await reconcileEach({ ...run, trigger: 'other' }, left);
  }
  return outcomes;
}

async function sweepAll(
  services: Services,
  { branch, includes }: EventTask & { kind: 'sweep' },
): Promise<RunOutcome[]> {
  const { run, catalogue, cache } = services;
  const repairs = branch === undefined;
  const open = (await run.openPullRequests())
    .filter(({ base }) => repairs || base === branch)
    .filter(includes);
  const closed = repairs ? await recentlyClosed(services, CLOSED_PAGES_TO_REPAIR) : [];
  await cache.fetchHeads(open);
  return sweep(run, {
    pullRequests: [...open, ...closed.filter(includes)],
    repairs,
    rateLimit: catalogue.rateLimit,
  });
}
