import { isDeepStrictEqual } from 'node:util';
import { expect } from '@jest/globals';
import fc from 'fast-check';
import { decodeLedger } from '../../src/bot/ledger-text.js';
import type { GitHubEvent } from '../support/github/events.js';
import { type GitHub, startGitHubWith } from '../support/github/github.js';
import { IMPATIENT } from '../support/github/runner.js';
import { BOT } from '../support/github/state.js';
import { type Fault, isWrite, type LoggedRequest } from '../support/github/traffic.js';
import { PROPERTY } from '../support/property.js';
import { scenario } from '../support/scenario.js';
import { cart, GOOD_SPEC, IGNORE, startBlocked, startShop } from '../support/shop.js';

/** `ALL_FAULTS=2/10` runs the second tenth of all injections, in place of the sample. */
const [SLICE, SLICES] = process.env.ALL_FAULTS?.split('/').map(Number) ?? [];
const SAMPLE_SIZE = 1;
const AT_ONCE = 2;

const FAULTS: Record<string, Fault> = {
  'a cut body': 'cut',
  'a stall': 'stall',
  '502': { status: 502 },
  '403 with retry-after': { status: 403, message: 'Slow down', headers: { 'retry-after': '0' } },
};

/** GitHub just before a run, and the commit whose status that run decides. */
interface Situation {
  github: GitHub;
  event: GitHubEvent;
  head: string;
}

const SITUATIONS: [string, 'success' | 'failure', () => Promise<Situation>][] = [
  [
    'a blocked run',
    'failure',
    async () => {
      const github = await startShop({});
      const pull = github.open(GOOD_SPEC);
      github.push(cart(2));
      return { github, event: pull.event(), head: pull.head };
    },
  ],
  [
    'an override',
    'success',
    async () => {
      const { github, pull } = await startBlocked({});
      return { github, event: pull.comment('writer', IGNORE), head: pull.head };
    },
  ],
  [
    // After the rebase, only the remembered anchor shows the drift.
    'an undo',
    'failure',
    async () => {
      const { github, pull } = await startBlocked({});
      pull.rewrite((repo) => repo.git('rebase', 'main'));
      await pull.say('writer', IGNORE);
      expect(pull.status?.state).toBe('success');
      return { github, event: pull.comment('writer', '/align undo'), head: pull.head };
    },
  ],
  [
    'a sweep',
    'failure',
    async () => {
      const github = await startShop({});
      const pull = github.open(GOOD_SPEC);
      await pull.check();
      return { github, event: github.push(cart(2)), head: pull.head };
    },
  ],
  [
    'a merge group',
    'failure',
    async () => {
      const github = await startShop({});
      const [blocked, last] = [github.open(GOOD_SPEC), github.open({ 'NEWS.md': 'One\n' })];
      github.push(cart(2));
      const event = last.enqueue(blocked.enqueue());
      return { github, event, head: event.head };
    },
  ],
];

/** All that a later run must restore. A sweep's reply is left out: it is tried only once. */
function shown({ state }: GitHub, head: string) {
  const { state: verdict, description } = state.latestStatuses(head)[0] ?? {};
  const ledgers = state.comments
    .filter(({ author }) => author === BOT)
    .flatMap(({ body, pull }) => decodeLedger(body, pull) ?? []);
  return {
    verdict,
    description,
    labels: state.pulls.map(({ labels }) => labels.join()).join(),
    checkRun: state.checkRuns.findLast(({ head_sha }) => head_sha === head)?.conclusion,
    reactions: state.comments.flatMap(({ reactions }) => reactions.map((it) => it.content)).join(),
    ledgers: JSON.stringify(ledgers.map(({ memo, applied, lost }) => [memo, applied, lost])),
  };
}

interface Injection {
  fault: string;
  /** Its place among the requests of an orderly run. */
  index: number;
  request: LoggedRequest;
  /** How many to the same address came before. Requests that are sent at once arrive in any order. */
  earlier: number;
  /** How many of the requests to that address it hits, from that place on. */
  times: number;
}

function isLike({ operation, path }: LoggedRequest) {
  return (other: LoggedRequest) => other.operation === operation && other.path === path;
}

/** A fault lasts, so that it outlives the retries. For a write, whose repeat could do harm, it also passes. */
function injectionsFor(requests: LoggedRequest[]): Injection[] {
  return requests.flatMap((request, index) =>
    Object.keys(FAULTS).flatMap((fault) =>
      (isWrite(request) ? [Infinity, 1] : [Infinity]).map((times) => ({
        fault,
        index,
        request,
        earlier: requests.slice(0, index).filter(isLike(request)).length,
        times,
      })),
    ),
  );
}

/** Gives what went wrong. */
async function inject(
  { github: original, event, head }: Situation,
  orderly: ReturnType<typeof shown>,
  { fault, index, request, earlier, times }: Injection,
) {
  const github = await startGitHubWith(original.state.copy());
  const { traffic } = github;
  const isReached = () => traffic.requests.filter(isLike(request)).length > earlier;
  traffic.fail((it) => isLike(request)(it) && isReached(), FAULTS[fault], times);
  const run = await github.run(event, { env: FAULTS[fault] === 'stall' ? IMPATIENT : {} });
  const { verdict } = shown(github, head);
  // An earlier pass stays, under a failed job, only if the status cannot be written, or in a sweep.
  const mayStay =
    run.code === 1 && (event.name === 'push' || request.operation === 'repos/create-commit-status');
  const wasHit = isReached();

  traffic.recover();
  await github.run(event);
  github.stop();
  const after = shown(github, head);
  const wrongs = [
    !wasHit && 'the fault was never injected',
    verdict === 'success' && orderly.verdict !== 'success' && !mayStay && 'ended green',
    verdict !== orderly.verdict &&
      run.code === 0 &&
      !run.log.includes('::warning::') &&
      'kept silent',
    !isDeepStrictEqual(after, orderly) && `did not converge: ${JSON.stringify(after)}`,
  ];
  const name = `${fault} (${times} times) at request ${index}, ${request.operation}`;
  const found = wrongs.filter(Boolean);
  if (SLICES) process.stdout.write(`${event.name}, ${name}: ${found.join() || 'ok'}\n`);
  return found.map((wrong) => `${name}: ${wrong}`);
}

scenario.each(SITUATIONS)(
  'no fault turns %s green, and one clean run afterwards converges',
  async (name, verdict, prepare) => {
    const situation = await prepare();
    const github = await startGitHubWith(situation.github.state.copy());
    await github.run(situation.event);
    const orderly = shown(github, situation.head);
    expect(orderly.verdict).toBe(verdict);

    const all = injectionsFor(github.traffic.requests);
    const some = fc.shuffledSubarray(all, { minLength: SAMPLE_SIZE, maxLength: SAMPLE_SIZE });
    const [sample] = fc.sample(some, { seed: PROPERTY.seed + name.length, numRuns: 1 });
    const slice = all.filter((_, index) => index % SLICES === SLICE - 1);
    const queue = (SLICES ? slice : sample).values();
    const wrongs: string[] = [];
    const work = async () => {
      for (const injection of queue) wrongs.push(...(await inject(situation, orderly, injection)));
    };
    await Promise.all(Array.from({ length: AT_ONCE }, work));
    if (SLICES) process.stdout.write(`${name}: ${slice.length} of ${all.length} injections\n`);
    expect(wrongs).toEqual([]);
  },
  SLICES ? 3_600_000 : undefined,
);
