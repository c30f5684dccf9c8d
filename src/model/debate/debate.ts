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
import { ConfigError } from '../../core/errors.js';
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
  /** As for a check, with its `model`. */
  request: InspectionRequest;
  spec: string;
  /** Where in the repository the plan will go, so that it is checked against its phase. */
  out?: string;
  auction?: boolean;
  guidance?: string;
  /** Goes on from this debate's last draft, with `max_rounds` more rounds. */
  after?: DebateOutcome;
  onProgress?: (progress: Progress) => void;
}

const MAX_REMEMBERED_BLOCKERS = 20;

async function firstDraft(
  setup: DebateSetup,
  { after, auction, onProgress }: DebateRequest,
): Promise<{ draft: Draft; auction: Auction | null }> {
  if (after) {
    const last = { text: after.plan, remarks: after.rounds.at(-1)?.remarks ?? [] };
    return { draft: await revise(setup, last), auction: after.auction };
  }
  if (!auction) return { draft: await propose(setup), auction: null };
  const bids = await Promise.all(APPROACHES.map((approach) => propose(setup, approach)));
  const judgement = await judge(setup, bids);
  onProgress?.({ step: 'judged', auction: judgement });
  const draft = bids.reduce((chosen, bid, index) =>
    index + 1 === judgement.winner ? bid : chosen,
  );
  return { draft, auction: judgement };
}

function blockerKeys(round: Round | undefined): string {
  return [...new Set(blockersOf(round).map(({ key }) => key))].sort().join('\n');
}

function endingOf(rounds: Round[], maxRounds: number): DebateOutcome['ending'] | null {
  if (blockersOf(rounds.at(-1)).length === 0) return 'approved';
  if (rounds.length >= maxRounds) return 'capped';
  return blockerKeys(rounds.at(-1)) === blockerKeys(rounds.at(-2)) ? 'stalled' : null;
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

/**
 * The Builder drafts, the rules and the Critic object, and the Builder revises, until neither has
 * a blocker. Throws a `ConfigError` without a model, and an `InfraError` if the model fails.
 */
export async function debate(options: DebateRequest): Promise<DebateOutcome> {
  const { inspect, request, spec, guidance, after, onProgress } = options;
  const { model, settings, redact } = request;
  if (!model || !settings.model) throw new ConfigError(HOW_TO_SET_A_MODEL);
  const context = await readDebateContext(inspect, request, options);
  const session = openModelSession(model, after?.usage);
  const setup = {
    ...context,
    session,
    redact,
    guidance,
    instructions: settings.model.instructions,
  };

  const start = await firstDraft(setup, options);
  const earlier = after?.rounds ?? [];
  const rounds: Round[] = [];
  for (let { draft } = start; ;) {
    onProgress?.({ step: 'drafted', plan: draft.text });
    const objections = await criticise(setup, draft, blockersOf(rounds.at(-1)));
    const round = { remarks: [...draft.remarks, ...objections].sort(bySeverity) };
    rounds.push(round);
    onProgress?.({ step: 'criticised', round, number: earlier.length + rounds.length });

    const ending = endingOf(rounds, settings.max_rounds);
    if (ending) {
      const all = [...earlier, ...rounds];
      return {
        spec,
        ending,
        plan: draft.text,
        rounds: all,
        auction: start.auction,
        usage: session.usage,
        unconverged: ending === 'approved' ? null : toRemember(context.spec, all),
      };
    }
    draft = await revise(setup, { text: draft.text, remarks: round.remarks });
  }
}
