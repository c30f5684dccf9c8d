import type * as z from 'zod/mini';
import { InfraError } from '../core/errors.js';
import { parseJson } from '../core/json.js';
import type { Model, Reply, Tool } from '../core/ports/model.js';
import { type CapSettings, openCaps } from './caps.js';
import { type ModelUsage, noUsage } from './usage.js';

interface Question<Answer> {
  /** What it is about, for a line of progress. */
  subject: string;
  system: string;
  text: string;
  tools?: readonly Tool[];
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

const CUT_OFF = "The model's reply was cut off. Raise `model.max_tokens`.";
const MALFORMED =
  'The model twice gave a reply that is not in the required form. Try again, or use a more capable model.';

/** Each question has the caps to itself. A reply that is malformed or cut off gets one second try. */
export function openModelSession(
  model: Model,
  settings: CapSettings,
  { spent, deadline }: { spent?: ModelUsage; deadline?: AbortSignal } = {},
): ModelSession {
  const usage = { ...noUsage(), ...spent };
  return {
    usage,
    async ask<Answer>({ subject, system, text, tools = [], parse }: Question<Answer>) {
      const answerIn = (reply: Reply): Answer | undefined =>
        reply.cutOff ? undefined : parse(reply.text);
      const caps = openCaps(settings, usage, deadline);
      try {
        const say = model({ subject, system, tools: tools.map(caps.bounded), budget: caps });
        let reply = await say(text);
        if (answerIn(reply) === undefined) reply = await say(reply.cutOff ? SHORTER : IN_FORM);
        const answer = answerIn(reply);
        if (answer !== undefined) return answer;
        throw reply.cutOff
          ? new InfraError(CUT_OFF)
          : (caps.overrun() ?? new InfraError(MALFORMED));
      } finally {
        caps.close();
      }
    },
  };
}

/** A reply may have its JSON as the whole text, in a code fence, or between its outer braces. */
export function jsonIn<Data>(reply: string, schema: z.ZodMiniType<Data>): Data | undefined {
  const fenced = reply.split(/^[ \t]*```+\w*[ \t\r]*$/m).filter((_, index) => index % 2 === 1);
  const braced = reply.slice(reply.indexOf('{'), reply.lastIndexOf('}') + 1);
  return [reply, ...fenced.reverse(), braced].map((text) => parseJson(text, schema)).find(Boolean);
}
