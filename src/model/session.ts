import type * as z from 'zod/mini';
import { InfraError } from '../core/errors.js';
import { parseJson } from '../core/json.js';
import type { Model, Prompt, Reply } from '../core/ports/model.js';
import type { ModelUsage } from './review/result.js';

interface Question<Answer> {
  system: string;
  text: string;
  /** Undefined for a reply that is not in the required form. */
  parse: (reply: string) => Answer | undefined;
}

/** A series of questions to one model, and what they cost. */
export interface ModelSession {
  ask<Answer>(question: Question<Answer>): Promise<Answer>;
  usage: ModelUsage;
}

const SHORTER = 'Your reply was cut off at the token limit. Give it again, complete and shorter.';
const IN_FORM =
  'Your reply was not in the required form. Give it again in exactly that form, with nothing else.';

/** Servers count thinking against the token limit. Not added at first, as small models refuse it. */
const THINKING_TOKENS = 20_000;

/** A reply that is malformed or cut off gets one second try. */
export function openModelSession(
  model: Model,
  { spent, deadline }: { spent?: ModelUsage; deadline?: AbortSignal } = {},
): ModelSession {
  const usage = { requests: 0, input_tokens: 0, output_tokens: 0, dropped_findings: 0, ...spent };
  let isThinking = false;

  const send = async (prompt: Prompt): Promise<Reply> => {
    const thinkingTokens = isThinking ? THINKING_TOKENS : 0;
    usage.requests += 1;
    const reply = await model({ ...prompt, thinkingTokens, deadline });
    usage.input_tokens += reply.inputTokens;
    usage.output_tokens += reply.outputTokens;
    if (!reply.cutOff || !reply.hasThought || thinkingTokens > 0) return reply;
    isThinking = true;
    return send(prompt);
  };

  return {
    usage,
    async ask<Answer>({ system, text, parse }: Question<Answer>) {
      const question = { role: 'user', content: text } as const;
      let reply = await send({ system, messages: [question] });
      const answerIn = (): Answer | undefined => (reply.cutOff ? undefined : parse(reply.text));
      if (answerIn() === undefined) {
        // Anthropic refuses a message without text.
        const first = { role: 'assistant', content: reply.text || '(nothing)' } as const;
        const correction = { role: 'user', content: reply.cutOff ? SHORTER : IN_FORM } as const;
        reply = await send({ system, messages: [question, first, correction] });
      }
      const answer = answerIn();
      if (answer !== undefined) return answer;
      throw new InfraError(
        reply.cutOff
          ? "The model's reply was cut off. Raise `model.max_tokens`."
          : 'The model twice gave a reply that is not in the required form. Try again, or set a more capable `model.name`.',
      );
    },
  };
}

/** A reply may have its JSON as the whole text, in a code fence, or between its outer braces. */
export function jsonIn<Data>(reply: string, schema: z.ZodMiniType<Data>): Data | undefined {
  const fenced = reply.split(/^[ \t]*```+\w*[ \t\r]*$/m).filter((_, index) => index % 2 === 1);
  const braced = reply.slice(reply.indexOf('{'), reply.lastIndexOf('}') + 1);
  return [reply, ...fenced.reverse(), braced].map((text) => parseJson(text, schema)).find(Boolean);
}
