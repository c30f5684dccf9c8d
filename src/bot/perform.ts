import { messageOf } from '../core/errors.js';
import type { Catalogue, PullRequest } from '../core/ports/github.js';
import { checkPullRequest, failure, setErrorStatus } from './check.js';
import { checkMergeGroup } from './merge-queue.js';
import type { Outcome, Run } from './run.js';
import { sweep } from './sweep.js';
import type { Task } from './task.js';

/** Of 100 pull requests each, the most recently updated first. */
const CLOSED_PAGES_TO_REPAIR = 3;

export interface Services {
  run: Run;
  catalogue: Catalogue;
  /** Gets the heads in one fetch, where each pull request would make its own. */
  fetchHeads(pullRequests: PullRequest[]): Promise<unknown>;
}

export async function perform(task: Task, services: Services): Promise<Outcome[]> {
  const { run } = services;
  switch (task.kind) {
    case 'nothing':
      return [];
    case 'pull-request':
      return checkNumber(run, task);
    case 'head': {
      // A fork's signal also comes when its pull request closes.
      const known = [...(await run.openPullRequests()), ...(await recentlyClosed(services, 1))];
      return checkEach(
        run,
        known.filter(({ head }) => head.commit === task.commit),
      );
    }
    case 'merge-group':
      return [await checkMergeGroup(run, task)];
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

async function checkEach(run: Run, pullRequests: PullRequest[]): Promise<Outcome[]> {
  const outcomes: (Outcome | null)[] = [];
  for (const pullRequest of pullRequests) outcomes.push(await checkPullRequest(run, pullRequest));
  return outcomes.filter((outcome) => outcome !== null);
}

async function checkNumber(
  run: Run,
  { number, head, leftHead }: Task & { kind: 'pull-request' },
): Promise<Outcome[]> {
  let pullRequest: PullRequest;
  try {
    pullRequest = await run.github.pullRequest(number);
  } catch (error) {
    if (head) await setErrorStatus(run, head, error);
    return [failure(run, number, error)];
  }
  const outcomes = await checkEach(run, [pullRequest]);
  if (leftHead && !outcomes[0]?.isReadOnly) {
    // Those that it leaves behind may have shown its status, as the worse one.
    const left = (await run.openPullRequests()).filter(
      (other) => other.head.commit === leftHead && other.number !== number,
    );
    await checkEach({ ...run, trigger: 'other' }, left);
  }
  return outcomes;
}

async function sweepAll(
  services: Services,
  { branch, includes }: Task & { kind: 'sweep' },
): Promise<Outcome[]> {
  const { run, catalogue } = services;
  const repairs = branch === undefined;
  const open = (await run.openPullRequests())
    .filter(({ base }) => repairs || base === branch)
    .filter(includes);
  const closed = repairs ? await recentlyClosed(services, CLOSED_PAGES_TO_REPAIR) : [];
  await services.fetchHeads(open);
  return sweep(run, {
    pullRequests: [...open, ...closed.filter(includes)],
    repairs,
    isNearRateLimit: () => catalogue.isNearRateLimit(),
  });
}
