import { ConfigError, InfraError } from '../../core/errors.js';
import { HOW_TO_SET_A_MODEL } from '../../core/ports/model.js';
import { bySeverity } from '../../model/debate/critique.js';
import {
  type Auction,
  blockersOf,
  type DebateOutcome,
  type Round,
  toRemember,
} from '../../model/debate/outcome.js';
import { APPROACHES } from '../../model/debate/prompts.js';
import {
  criticise,
  type DebateSetup,
  type Draft,
  judge,
  propose,
  revise,
} from '../../model/debate/roles.js';
import { openModelSession } from '../../model/session.js';
import type { InspectionRequest } from '../inspection.js';
import { type Inspect, readDebateContext } from './context.js';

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
  onDraft?: (plan: string) => void;
  onAuction?: (auction: Auction) => void;
  onRound?: (round: Round, number: number) => void;
}

const OUT_OF_TIME =
  'The time ran out before the first round was over. Ask again, or set a faster `model.name`.';

async function firstDraft(
  setup: DebateSetup,
  { after, auction, onAuction }: DebateRequest,
): Promise<{ draft: Draft; auction: Auction | null }> {
  if (after) {
    const last = { text: after.plan, remarks: after.rounds.at(-1)?.remarks ?? [] };
    return { draft: await revise(setup, last), auction: after.auction };
  }
  if (!auction) return { draft: await propose(setup), auction: null };
  const drafts = await Promise.all(APPROACHES.map((approach) => propose(setup, approach)));
  const judgement = await judge(setup, drafts);
  onAuction?.(judgement);
  return { draft: drafts[judgement.winner - 1] as Draft, auction: judgement };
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

/**
 * The Builder drafts, the rules and the Critic object, and the Builder revises, until neither has
 * a blocker. Throws a `ConfigError` without a model, and an `InfraError` if the model fails.
 */
export async function debate(options: DebateRequest): Promise<DebateOutcome> {
  const { inspect, request, spec, guidance, after, deadline } = options;
  const { model, settings, redact } = request;
  if (!model || !settings.model) throw new ConfigError(HOW_TO_SET_A_MODEL);
  const context = await readDebateContext(inspect, request, options);
  const session = openModelSession(model, settings, { spent: after?.usage, deadline });
  const { instructions } = settings.model;
  const setup = { ...context, session, redact, guidance, instructions };

  const earlier = after?.rounds ?? [];
  const rounds: Round[] = [];
  let latest: Pick<DebateOutcome, 'plan' | 'auction'> | undefined;
  let ending: DebateOutcome['ending'] | null = null;
  try {
    const start = await firstDraft(setup, options);
    for (let { draft } = start; !ending;) {
      options.onDraft?.(draft.text);
      const objections = await criticise(setup, draft, rounds.flatMap(blockersOf));
      const remarks = [...draft.remarks, ...objections].sort(bySeverity);
      rounds.push({ remarks });
      options.onRound?.({ remarks }, earlier.length + rounds.length);
      latest = { plan: draft.text, auction: start.auction };
      ending = endingOf(rounds, settings.max_rounds);
      if (!ending) draft = await revise(setup, { ...draft, remarks });
    }
  } catch (error) {
    if (!deadline?.aborted) throw error;
  }
  if (!latest) throw new InfraError(OUT_OF_TIME);
  const all = [...earlier, ...rounds];
  return {
    ...latest,
    spec,
    rounds: all,
    ending: ending ?? 'out-of-time',
    usage: session.usage,
    unconverged: ending === 'approved' ? null : toRemember(context.spec, all),
  };
}
