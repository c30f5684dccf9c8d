import type { PullRequest } from '../core/ports/github.js';
import { failOn, reconcileOrFail } from './fail-closed.js';
import type { RunOutcome, Run } from './run.js';
import { othersAt } from './shared-head.js';
import { recentlyClosed } from './sweep.js';

interface NamedByNumber {
  number: number;
  /** Where an error goes if the pull request cannot be read. */
  head?: string;
  /** Its previous head, which other pull requests may still have. */
  leftHead?: string;
}

async function reconcileEach(run: Run, pullRequests: PullRequest[]): Promise<RunOutcome[]> {
  const outcomes: (RunOutcome | null)[] = [];
  for (const pullRequest of pullRequests) outcomes.push(await reconcileOrFail(run, pullRequest));
  return outcomes.filter((outcome) => outcome !== null);
}

export async function reconcileHead(run: Run, commit: string): Promise<RunOutcome[]> {
  try {
    // The fork workflow also runs when a pull request closes.
    const known = [...(await run.github.openPullRequests()), ...(await recentlyClosed(run, 1))];
    const atHead = known.filter(({ head }) => head.commit === commit);
    return await reconcileEach(run, atHead);
  } catch (error) {
    return [await failOn(run, commit, 0, error)];
  }
}

export async function reconcileNumber(
  run: Run,
  { number, head, leftHead }: NamedByNumber,
): Promise<RunOutcome[]> {
  let pullRequest: PullRequest;
  try {
    pullRequest = await run.github.pullRequest(number);
  } catch (error) {
    // A comment's event names no head, but the list of pull requests may still be readable.
    const open = head ? [] : await run.github.openPullRequests().catch(() => []);
    const commit = head ?? open.find((listed) => listed.number === number)?.head.commit;
    return [await failOn(run, commit, number, error)];
  }
  const outcomes = await reconcileEach(run, [pullRequest]);
  if (leftHead && !outcomes[0]?.isReadOnly) {
    // Other pull requests at its previous head may still show its status, if that was the worse one.
    await reconcileEach({ ...run, trigger: 'other' }, await othersAt(run, leftHead, number));
  }
  return outcomes;
}
