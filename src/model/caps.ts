import type { Settings } from '../config/settings.js';
import { InfraError } from '../core/errors.js';
import { ANSWER_NOW, type Budget, type Tool } from '../core/ports/model.js';
import type { ModelUsage } from './usage.js';

/** Kept back for the answer, and for a second try at it. */
const CLOSING_REQUESTS = 2;
const TIME_FOR_LOOK_UPS = 0.75;
const MAX_LOOK_UPS = 200;

export type CapSettings = Pick<Settings, 'review' | 'context_max_chars'>;

/** The budget of one conversation, as its owner sees it. */
interface Caps extends Budget {
  /** The tool, answering `ANSWER_NOW` once the look-ups have had their share. */
  bounded: (tool: Tool) => Tool;
  /** For a model that gave no answer: the cap that it ran into, if any. */
  overrun: () => InfraError | undefined;
  close: () => void;
}

function overrunOf(setting: string): InfraError {
  return new InfraError(
    `The model gave no answer within \`${setting}\`, although it was told to. Raise that, or use a more capable model.`,
  );
}

/** Adds what is spent to `usage`. `outer` ends the conversation early. */
export function openCaps(settings: CapSettings, usage: ModelUsage, outer?: AbortSignal): Caps {
  const { max_requests, max_total_tokens, timeout_seconds } = settings.review;
  const started = Date.now();
  const spent = { requests: 0, closing: 0, tokens: 0, lastTokens: 0, lookUps: 0, characters: 0 };
  const ending = new AbortController();
  const timer = setTimeout(() => {
    const cure = 'Try again, or raise `review.timeout_seconds`.';
    ending.abort(new InfraError(`The model gave no answer in ${timeout_seconds} s. ${cure}`));
  }, timeout_seconds * 1000);

  // The answers stay in the model's window, beside a context of this size.
  const isWindowFull = (): boolean =>
    spent.characters > 2 * settings.context_max_chars || spent.lookUps > MAX_LOOK_UPS;

  function nearCap(): string | undefined {
    if (spent.requests >= max_requests - CLOSING_REQUESTS) return 'review.max_requests';
    // Another round of look-ups and the answer would each cost as much as the last request.
    if (spent.tokens + 2 * spent.lastTokens > max_total_tokens) return 'review.max_total_tokens';
    const seconds = (Date.now() - started) / 1000;
    if (seconds > timeout_seconds * TIME_FOR_LOOK_UPS) return 'review.timeout_seconds';
    return isWindowFull() ? 'context_max_chars' : undefined;
  }

  async function lookUp({ call }: Tool, input: unknown): Promise<string> {
    spent.lookUps += 1;
    if (isWindowFull()) return ANSWER_NOW;
    const answer = await call(input).catch((error: unknown) => {
      // If git fails, the model would go on without seeing, and its review would be remembered.
      ending.abort(error);
      throw error;
    });
    // The other calls of this round may have filled it meanwhile.
    if (isWindowFull()) return ANSWER_NOW;
    spent.characters += answer.length;
    return answer;
  }

  function countTokens(tokens: number): void {
    spent.lastTokens = tokens;
    spent.tokens += tokens;
  }

  return {
    deadline: outer ? AbortSignal.any([ending.signal, outer]) : ending.signal,
    isNearlySpent: () => nearCap() !== undefined,
    startRequest() {
      const cap = nearCap();
      if (cap && ++spent.closing > CLOSING_REQUESTS) throw overrunOf(cap);
      spent.requests += 1;
      usage.requests += 1;
    },
    estimate: countTokens,
    spend({ input, cached, output }) {
      countTokens(input + output);
      usage.input_tokens += input;
      usage.cached_tokens += cached;
      usage.output_tokens += output;
    },
    bounded: (tool) => ({ ...tool, call: (input) => lookUp(tool, input) }),
    overrun() {
      const cap = nearCap();
      return cap === undefined ? undefined : overrunOf(cap);
    },
    close() {
      clearTimeout(timer);
    },
  };
}
