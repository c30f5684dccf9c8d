import { ANSWER_NOW, type Budget, type Tool } from '../../core/ports/model.js';
import { restoreMentions } from './mentions.js';

/** No model answers this fast, and a program passes on the calls of one reply faster. */
const PAUSE_BETWEEN_ROUNDS_MS = 200;
/** Bounds a program whose calls never pause. */
const MAX_CALLS_OF_A_ROUND = 10;

/** Low, so that the estimate errs on the side of the cap. */
const CHARACTERS_OF_A_TOKEN = 3;

interface LookUps {
  tools: Tool[];
  /** Aborts with the budget's deadline, at one of its caps, or when a tool fails. */
  ended: AbortSignal;
  /** Each call so far with its answer. */
  record: string[];
  /** From here on, a call gets only `ANSWER_NOW`. */
  close: () => void;
}

/**
 * We do not see a program's requests to its model. One follows each round of calls,
 * so the rounds are counted in their place. Each request repeats the prompt and all answers.
 */
export function meterLookUps(
  tools: readonly Tool[],
  budget: Budget,
  promptLength: () => number,
): LookUps {
  const failure = new AbortController();
  const record: string[] = [];
  let state: 'open' | 'last round' | 'closed' = 'open';
  let callsOfRound = 0;
  let running = 0;
  let lastAnswerAt = -Infinity;

  function countCall(): void {
    const hasPaused = running === 0 && Date.now() - lastAnswerAt > PAUSE_BETWEEN_ROUNDS_MS;
    if (hasPaused || callsOfRound === MAX_CALLS_OF_A_ROUND) {
      callsOfRound = 0;
      budget.estimate((promptLength() + record.join('').length) / CHARACTERS_OF_A_TOKEN);
      if (state !== 'open') state = 'closed';
      else if (budget.isNearlySpent()) state = 'last round';
      budget.startRequest();
    }
    callsOfRound += 1;
  }

  async function answer({ name, call }: Tool, input: unknown): Promise<string> {
    if (state === 'closed') return ANSWER_NOW;
    const json = restoreMentions(JSON.stringify(input));
    const text = await call(JSON.parse(json));
    record.push(`${name} ${json}\n${text}`);
    return state === 'open' ? text : `${text}\n\n${ANSWER_NOW}`;
  }

  async function metered(tool: Tool, input: unknown): Promise<string> {
    try {
      countCall();
      running += 1;
      return await answer(tool, input);
    } catch (error) {
      failure.abort(error);
      throw error;
    } finally {
      running -= 1;
      lastAnswerAt = Date.now();
    }
  }

  return {
    tools: tools.map((tool) => ({ ...tool, call: (input) => metered(tool, input) })),
    ended: AbortSignal.any([budget.deadline, failure.signal]),
    record,
    close() {
      state = 'closed';
    },
  };
}
