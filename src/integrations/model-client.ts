import {
  generateText,
  type JSONSchema7,
  jsonSchema,
  type ModelMessage,
  type StepResult,
  tool,
  type ToolSet,
} from 'ai';
import { InfraError } from '../core/errors.js';
import { ANSWER_NOW, type Assignment, type Model, type Reply } from '../core/ports/model.js';
import { explainFailure, OVERFLOW, REFUSAL } from './model-errors.js';
import { languageModel, type ModelServer, type Quirk, quirkShownBy } from './model-protocols.js';

type Step = StepResult<ToolSet>;

/** What a client has learnt of its server and its model. */
interface Learnt {
  quirks: Set<Quirk>;
  isThinking: boolean;
}

/** The SDK retries 408, 409, 429, 5xx and lost connections, and honours `Retry-After`. */
const RETRIES = 2;
/** Servers count thinking against the token limit. Not added at first, as small models refuse it. */
const THINKING_TOKENS = 20_000;
/** Some open models write their thinking into the reply. */
const WRITTEN_THINKING = /^\s*<think>[^]*?(?:<\/think>|$)/;

// The SDK would print its notices on standard output, which is the report's.
globalThis.AI_SDK_LOG_WARNINGS = false;

function toolSetOf({ tools }: Assignment): ToolSet {
  return Object.fromEntries(
    tools.map(({ name, description, inputSchema, call }) => [
      name,
      tool({ description, inputSchema: jsonSchema(inputSchema as JSONSchema7), execute: call }),
    ]),
  );
}

/** Anthropic caches up to a mark, and finds only a mark close to the last. Others need none. */
function withCacheMarks(messages: ModelMessage[]): ModelMessage[] {
  const providerOptions = { anthropic: { cacheControl: { type: 'ephemeral' } } };
  const marked = messages.filter(({ role }) => role !== 'assistant').slice(-2);
  return messages.map((it) => (marked.includes(it) ? { ...it, providerOptions } : it));
}

/** Some servers hide the thinking altogether, and then there is no text at all. */
function wasCutOffThinking({ finishReason, reasoning, text, usage }: Step): boolean {
  const showsThinking = reasoning.length > 0 || !!usage.outputTokenDetails.reasoningTokens;
  return finishReason === 'length' && (showsThinking || text === '' || WRITTEN_THINKING.test(text));
}

function replyOf({ text, finishReason, rawFinishReason }: Step): Reply {
  if (finishReason === 'content-filter') throw new InfraError(REFUSAL);
  if (rawFinishReason === 'model_context_window_exceeded') throw new InfraError(OVERFLOW);
  return { text: text.replace(WRITTEN_THINKING, '').trim(), cutOff: finishReason === 'length' };
}

function isLookUp({ toolCalls, finishReason }: Step): boolean {
  return toolCalls.length > 0 && finishReason !== 'length';
}

/** Adds each round of look-ups to `history`, so that a request which fails loses none. */
async function runToolLoop(
  server: ModelServer,
  { quirks, isThinking }: Learnt,
  assignment: Assignment,
  history: ModelMessage[],
): Promise<Step> {
  const { system, budget } = assignment;
  const { max_tokens, timeout_seconds } = server.settings;
  const hasTools = !quirks.has('hasNoTools') && !budget.isNearlySpent();
  const start = history.length;
  const { steps } = await generateText({
    model: languageModel(server, quirks),
    system,
    messages: [...history],
    tools: hasTools ? toolSetOf(assignment) : undefined,
    maxOutputTokens: max_tokens + (isThinking ? THINKING_TOKENS : 0),
    maxRetries: RETRIES,
    timeout: { stepMs: timeout_seconds * 1000 },
    abortSignal: budget.deadline,
    providerOptions: { openai: { store: false } },
    prepareStep({ messages }) {
      budget.startRequest();
      // Writing to the cache costs extra, and only a later request gains by it.
      return { messages: assignment.tools.length > 0 ? withCacheMarks(messages) : messages };
    },
    onStepFinish(step) {
      const { inputTokens = 0, outputTokens = 0, inputTokenDetails } = step.usage;
      const cached = inputTokenDetails.cacheReadTokens ?? 0;
      budget.spend({ input: inputTokens, cached, output: outputTokens });
      if (hasTools && isLookUp(step)) history.splice(start, Infinity, ...step.response.messages);
    },
    stopWhen: ({ steps }) => !hasTools || budget.isNearlySpent() || !steps.every(isLookUp),
  });
  const last = steps.at(-1) as Step;
  if (!hasTools || !isLookUp(last)) return last;
  history.push({ role: 'user', content: ANSWER_NOW });
  return runToolLoop(server, { quirks, isThinking }, assignment, history);
}

export function createModelClient(server: ModelServer): Model {
  const learnt: Learnt = { quirks: new Set(), isThinking: false };

  /** Sends a request again when its failure shows what the server or the model needs. */
  async function complete(assignment: Assignment, history: ModelMessage[]): Promise<Step> {
    const known = { ...learnt, quirks: new Set(learnt.quirks) };
    const start = history.length;
    try {
      const step = await runToolLoop(server, known, assignment, history);
      if (known.isThinking || !wasCutOffThinking(step)) return step;
      learnt.isThinking = true;
    } catch (error) {
      assignment.budget.deadline.throwIfAborted();
      const quirk = quirkShownBy(error);
      if (!quirk || known.quirks.has(quirk) || history.length > start) {
        throw explainFailure(error, server.settings);
      }
      learnt.quirks.add(quirk);
    }
    return complete(assignment, history);
  }

  return (assignment) => {
    const history: ModelMessage[] = [];
    return async (message) => {
      history.push({ role: 'user', content: message });
      const reply = replyOf(await complete(assignment, history));
      // Anthropic refuses a message without text.
      history.push({ role: 'assistant', content: reply.text || '(nothing)' });
      return reply;
    };
  };
}
