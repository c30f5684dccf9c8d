import { APICallError, RetryError } from 'ai';
import { InfraError, messageOf } from '../core/errors.js';
import type { ModelSettings } from '../core/ports/model.js';
import { shortenedAtWord } from '../core/wording.js';

export const REFUSAL =
  'The model or its content filter refused the request. Reword the spec, or set another `model.name`.';
export const OVERFLOW =
  "The request does not fit the model's context window. Lower `context_max_chars`.";

/** The first pattern that matches the server's answer gives the advice. */
const ADVICE: [RegExp, string][] = [
  [
    /^402|insufficient[_ ](?:quota|credits|balance)|current quota|credit balance|usage limits/i,
    "The account's quota or credit is used up. Add credit, or raise its limit.",
  ],
  [/^4\d\d.*(?:content[_ ](?:filter|policy)|usage policy)/is, REFUSAL],
  [/^40[13]/, 'Check the key.'],
  [/^404/, 'Check `model.name` and `model.base_url`.'],
  [/^413|context[_ ](?:length|window|size|limit)|too long|input token count/i, OVERFLOW],
  [/^429|^5/, 'Try again later.'],
  [/max_(?:completion_)?tokens/, 'Lower `model.max_tokens`.'],
];

function lastCause(error: unknown): unknown {
  return RetryError.isInstance(error) ? error.lastError : error;
}

/** The status and the body of an error response, as in `429 {…}`. Empty for other failures. */
export function answerIn(error: unknown): string {
  const cause = lastCause(error);
  const { statusCode = 0, responseBody = '' } = APICallError.isInstance(cause) ? cause : {};
  return statusCode < 300 ? '' : `${statusCode} ${responseBody}`;
}

function reasonOf(error: unknown, { timeout_seconds }: ModelSettings): string {
  const cause = lastCause(error);
  if (cause instanceof DOMException) {
    return `The model timed out after ${timeout_seconds} s. Try again, or raise \`model.timeout_seconds\`.`;
  }
  const detail = shortenedAtWord(messageOf(cause), 200).replace(/\.$/, '');
  const answer = answerIn(error);
  if (answer === '') {
    return `The model's server gave no usable answer: ${detail}. Check \`model.base_url\`, and the proxy if there is one.`;
  }
  const advice = ADVICE.find(([pattern]) => pattern.test(answer))?.[1] ?? 'Check `model.name`.';
  return `The model's server answered ${answer.slice(0, 3)}: ${detail}. ${advice}`;
}

export function explainFailure(error: unknown, settings: ModelSettings): InfraError {
  return error instanceof InfraError ? error : new InfraError(reasonOf(error, settings));
}
