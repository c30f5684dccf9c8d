import { setImmediate as settled } from 'node:timers/promises';
import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { reconcileOrFail } from '../../src/bot/fail-closed.js';
import type { Run } from '../../src/bot/run.js';
import { sweep } from '../../src/bot/sweep.js';
import { PROPERTY } from '../support/property.js';
import { Referee } from './referee.js';
import { type Pause, World } from './world.js';

/** Runs give way to each other between any two writes, or between any two requests. */
type Grain = 'writes' | 'requests';

class History {
  readonly world = new World();
  readonly referee = new Referee(this.world);
  readonly undecidedGreens: string[] = [];
  /** Each resumes a run that is held up. Dropping one kills the run. */
  readonly held: (() => void)[] = [];

  constructor(private readonly grain: Grain) {}

  /** An event only starts a run, so starting one at any time stands for late and doubled events. */
  async start(trigger: Run['trigger']) {
    const pause: Pause = async (moment) => {
      if (moment === 'before-request' && this.grain === 'writes') return;
      await new Promise<void>((resume) => this.held.push(resume));
    };
    const run = this.world.runOf(trigger, pause, (hashes) => {
      this.undecidedGreens.push(...hashes.filter((hash) => !this.referee.everDecided.has(hash)));
    });
    const pull = { ...this.world.pull, head: { ...this.world.pull.head } };
    void (trigger === 'sweep' ? sweep(run, { includes: () => true }) : reconcileOrFail(run, pull));
    await settled();
  }

  async advance(index: number, steps: number) {
    for (let step = 0; step < steps && this.held.length > 0; step++) {
      const before = this.held.length;
      this.held.splice(step === 0 ? index % before : -1, 1)[0]();
      await settled();
      if (this.held.length < before) return;
    }
  }

  async finishAll() {
    while (this.held.length > 0) await this.advance(0, 1);
  }

  async runCleanly(trigger: Run['trigger']) {
    await this.start(trigger);
    await this.advance(this.held.length - 1, Infinity);
  }
}

type Step = (history: History) => unknown;

/** A step that prints as its name and arguments in a counterexample. */
function step<Args extends unknown[]>(
  weight: number,
  name: string,
  args: { [Index in keyof Args]: fc.Arbitrary<Args[Index]> },
  act: (history: History, ...args: Args) => unknown,
) {
  const arbitrary = fc.tuple<Args>(...args).map((values): Step =>
    Object.assign((history: History) => act(history, ...values), {
      [fc.toStringMethod]: () => [name, ...values].join(' '),
    }),
  );
  return { weight, arbitrary };
}

const triggers = fc.constantFrom<Run['trigger']>('pull_request', 'comment', 'sweep');
const logins = fc.constantFrom('writer', 'writer', 'writer', 'author', 'stranger');
const verbs = fc.constantFrom(
  'ignore',
  'ignore',
  'ack',
  'ack',
  'undo',
  'update',
  'fix',
  'quit',
  'help',
);

const steps = fc.oneof(
  step(
    2,
    'push',
    [fc.nat(2), fc.boolean(), fc.boolean()],
    ({ world, referee }, text, rebases, isWrong) => {
      referee.notePush();
      const anchor = rebases ? world.base : world.head.anchor;
      world.push({ digest: `text-${text}`, anchor, namesMissingFile: isWrong });
    },
  ),
  step(2, 'base', [fc.nat(1)], ({ world }, file) => {
    world.base = world.base.map((version, index) => version + Number(index === file));
  }),
  step(5, 'command', [logins, verbs, fc.nat(3)], ({ referee }, ...args) =>
    referee.command(...args),
  ),
  step(1, 'open', [fc.boolean()], ({ world }, isOpen) => (world.pull.isOpen = isOpen)),
  step(1, 'draft', [fc.boolean()], ({ world }, isDraft) => (world.pull.isDraft = isDraft)),
  step(2, 'run', [triggers], (history, trigger) => history.runCleanly(trigger)),
  step(4, 'start', [triggers], (history, trigger) => history.start(trigger)),
  step(8, 'advance', [fc.nat(3), fc.integer({ min: 1, max: 9 })], (history, index, count) =>
    history.advance(index, count),
  ),
  step(1, 'kill', [fc.nat(3)], ({ held }, index) => held.splice(index % held.length, 1)),
);

async function play(grain: Grain, script: Step[]) {
  const history = new History(grain);
  for (const act of script) await act(history);
  await history.finishAll();
  const { world } = history;
  if (!world.pull.isOpen) {
    await history.runCleanly('pull_request');
    expect(world.pull.labels).toEqual([]);
    world.pull.isOpen = true;
  }
  await history.runCleanly('pull_request');
  expect(history.undecidedGreens).toEqual([]);

  const markers = world.comments.flatMap(({ body }) => /^<!--.*?-->/.exec(body) ?? []);
  expect(markers).toEqual([...new Set(markers)]);
  const { writes } = world;
  await history.runCleanly('sweep');
  expect(world.writes).toBe(writes);
  return history;
}

function shown({ statuses, pull, botComment }: World) {
  const { state, description } = statuses.get(pull.head.commit) ?? {};
  return { state, description, labels: pull.labels, text: botComment?.body.split('\n').slice(4) };
}

/** Wipes all but the ledger, and has one orderly run draw it again. */
async function expectAsAfterOneRun(history: History) {
  const { world } = history;
  const before = shown(world);
  world.statuses.clear();
  world.pull.labels = [];
  if (world.botComment) world.botComment.body = world.botComment.body.split('\n', 2).join('\n');
  await history.runCleanly('pull_request');
  expect(shown(world)).toEqual(before);
}

const scripts = fc.array(steps, { maxLength: 40, size: 'max' });
const runs = { ...PROPERTY, numRuns: Math.max(PROPERTY.numRuns, 500) };
const TIMEOUT_MS = runs.numRuns * 300;

test(
  'no history of runs, killed or interleaved between writes, loses or invents a decision',
  () =>
    fc.assert(
      fc.asyncProperty(scripts, async (script) => {
        const history = await play('writes', script);
        const { world, referee } = history;
        const { ledger, open } = referee;
        const waivers = ledger?.entries.flatMap(({ hash, waiver }) =>
          waiver ? [[hash, waiver.comment] as const] : [],
        );
        expect(new Map(waivers)).toEqual(referee.waivers);
        for (const { id, reactions } of world.comments.filter(({ id }) =>
          referee.reactions.has(id),
        )) {
          expect([...new Set(reactions)]).toEqual([referee.reactions.get(id)]);
        }

        const isAborted = referee.quit === null ? !!ledger?.head.aborted : !!referee.quit;
        const label = open.length > 0 ? 'adversary:pending' : 'adversary:pass';
        const { state, labels, text = [] } = shown(world);
        expect(state).toBe(isAborted || open.length > 0 ? 'failure' : 'success');
        expect(labels).toEqual(isAborted || world.pull.isDraft ? [] : [label]);
        const listed = text.flatMap((line) => /· `(COMP-\w+)` ·/.exec(line)?.[1] ?? []);
        expect(listed).toEqual(open.map(({ id }) => id));
        await expectAsAfterOneRun(history);
      }),
      runs,
    ),
  TIMEOUT_MS,
);

// A run that stalls between its last reading and its write can overwrite a newer listing. A command
// on that listing is then refused, so here only safety and convergence hold.
test(
  'runs interleaved between any two requests turn nothing undecided green, and converge',
  () =>
    fc.assert(
      fc.asyncProperty(scripts, async (script) =>
        expectAsAfterOneRun(await play('requests', script)),
      ),
      PROPERTY,
    ),
  TIMEOUT_MS,
);
