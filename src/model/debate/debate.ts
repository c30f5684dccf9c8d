import { openModelSession } from '../session.js';
import { bySeverity } from '../critique.js';
import {
  type Auction,
  blockersOf,
  type Debate,
  type DebateOutcome,
  type Round,
} from './outcome.js';
import { textDigest } from '../../core/digest.js';
import { ConfigError, InfraError } from '../../core/errors.js';
import type { InspectionRequest } from '../../engine/inspection.js';
import { HOW_TO_SET_A_MODEL } from '../../core/ports/model.js';
import type { SpecDocument } from '../../spec/spec.js';
import { shortened } from '../../core/wording.js';
import { readDebateContext, type Inspect } from './context.js';
import { APPROACHES } from './prompts.js';
import { criticise, type Draft, type DebateSetup, judge, propose, revise } from './roles.js';

export type Progress =
  | { step: 'drafted'; plan: string }
  | { step: 'judged'; auction: Auction }
  | { step: 'criticised'; round: Round; number: number };

export interface DebateRequest {
  inspect: Inspect;
  /** The same request as for a check. It must have a `model`. */
  request: InspectionRequest;
  spec: string;
  /** Where in the repository the plan will go, so that it is checked against its phase. */
  out?: string;
  auction?: boolean;
  guidance?: string;
  /** Goes on from this debate's last draft, with `max_rounds` more rounds. */
  after?: DebateOutcome;
  /** Ends the debate with the last draft that was criticised. */
  deadline?: AbortSignal;
  onProgress?: (progress: Progress) => void;
}

type DebateSoFar = Pick<DebateOutcome, 'plan' | 'rounds' | 'auction'>;

const MAX_REMEMBERED_BLOCKERS = 20;
const OUT_OF_TIME =
  'The time ran out before the first round was over. Ask again, or set a faster `model.name`.';

async function firstDraft(
  setup: DebateSetup,
  { after, auction, onProgress }: DebateRequest,
): Promise<{ draft: Draft; auction: Auction | null }> {
  if (after) {
    const last = { text: after.plan, remarks: after.rounds.at(-1)?.remarks ?? [] };
    return { draft: await revise(setup, last), auction: after.auction };
  }
  if (!auction) return { draft: await propose(setup), auction: null };
  const drafts = await Promise.all(APPROACHES.map((approach) => propose(setup, approach)));
  const judgement = await judge(setup, drafts);
  onProgress?.({ step: 'judged', auction: judgement });
  const draft = drafts.reduce((chosen, other, index) =>
    index + 1 === judgement.winner ? other : chosen,
  );
  return { draft, auction: judgement };
}

function blockerKeys(round: Round): string {
  return [...new Set(blockersOf(round).map(({ key }) => key))].sort().join('\n');
}

function endingOf(rounds: Round[], maxRounds: number): DebateOutcome['ending'] | null {
  if (blockersOf(rounds.at(-1)).length === 0) return 'approved';
  if (rounds.length >= maxRounds) return 'capped';
  const repeatsARound = new Set(rounds.map(blockerKeys)).size < rounds.length;
  return repeatsARound ? 'stalled' : null;
}

function toRemember(spec: SpecDocument, rounds: Round[]): Debate {
  return {
    spec: spec.path,
    digest: textDigest(spec.text),
    rounds: rounds.length,
    blockers: blockersOf(rounds.at(-1))
      .slice(0, MAX_REMEMBERED_BLOCKERS)
      .map(({ title, message }) => shortened(message ? `${title}: ${message}` : title, 300)),
  };
}

/** Yields each draft once it has been criticised, with the rounds so far. */
async function* debateRounds(
  setup: DebateSetup,
  options: DebateRequest,
): AsyncGenerator<DebateSoFar> {
  const { after, onProgress } = options;
  const start = await firstDraft(setup, options);
  const rounds: Round[] = [];
  for (let { draft } = start; ;) {
    onProgress?.({ step: 'drafted', plan: draft.text });
    const objections = await criticise(setup, draft, rounds.flatMap(blockersOf));
    const round = { remarks: [...draft.remarks, ...objections].sort(bySeverity) };
    const number = (after?.rounds.length ?? 0) + rounds.push(round);
    onProgress?.({ step: 'criticised', round, number });
    yield { plan: draft.text, rounds, auction: start.auction };
    draft = await revise(setup, { text: draft.text, remarks: round.remarks });
  }
}

/**
 * The Builder drafts, the rules and the Critic object, and the Builder revises, until neither has
 * a blocker. Throws a `ConfigError` without a model, and an `InfraError` if the model fails.
 */
export async function debate(options: DebateRequest): Promise<DebateOutcome> {
  const { inspect, request, spec, guidance, after, deadline } = options;
  const { model, settings, redact } = request;
  if (!model || !settings.model) throw new ConfigError(HOW_TO_SET_A_MODEL);
  const context = await readDebateContext(inspect, request, options);
  const session = openModelSession(model, { spent: after?.usage, deadline });
  const { instructions } = settings.model;
  const setup = { ...context, session, redact, guidance, instructions };

  let latest: DebateSoFar | undefined;
  let ending: DebateOutcome['ending'] | null = null;
  try {
    for await (latest of debateRounds(setup, options)) {
      ending = endingOf(latest.rounds, settings.max_rounds);
      if (ending) break;
    }
  } catch (error) {
    if (!deadline?.aborted) throw error;
  }
  if (!latest) throw new InfraError(OUT_OF_TIME);
  const rounds = [...(after?.rounds ?? []), ...latest.rounds];
  return {
    ...latest,
    spec,
    rounds,
    ending: ending ?? 'out-of-time',
    usage: session.usage,
    unconverged: ending === 'approved' ? null : toRemember(context.spec, rounds),
  };
}
