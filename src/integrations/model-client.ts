import { HttpClient } from '@actions/http-client';
import { createAnthropic } from '@ai-sdk/anthropic';
import { createOpenAICompatible } from '@ai-sdk/openai-compatible';
import { generateText, type LanguageModel } from 'ai';
import { fetch as undiciFetch, type RequestInit } from 'undici';
import type { ModelSettings } from '../config/settings.js';
import { InfraError } from '../core/errors.js';
import type { Model, Prompt, Reply } from '../core/ports/model.js';
import { asksForCompletionTokens, explainFailure, OVERFLOW, REFUSAL } from './model-errors.js';

interface ModelServer {
  settings: ModelSettings;
  address: string | undefined;
  apiKey: string | undefined;
}

type LimitField = 'max_tokens' | 'max_completion_tokens';

/** The SDK retries 408, 409, 429, 5xx and lost connections, and honours `Retry-After`. */
const RETRIES = 2;

// The SDK would print its notices on standard output, which is the report's.
globalThis.AI_SDK_LOG_WARNINGS = false;

/** Node's own `fetch` ignores the proxy variables. This one reads them as the runner does. */
const proxiedFetch = ((url: string, init: RequestInit) =>
  // eslint-disable-next-line @typescript-eslint/no-unsafe-class-instance-assignment -- Node's Response is undici's
  undiciFetch(url, {
    ...init,
    dispatcher: new HttpClient().getAgentDispatcher(url),
  })) as typeof fetch;

function languageModel(
  { settings, address, apiKey }: ModelServer,
  limit: LimitField,
): LanguageModel {
  const common = { apiKey, fetch: proxiedFetch };
  if (settings.provider === 'anthropic') {
    // Anthropic's own clients take the address without `/v1`, and this SDK takes it with.
    const root = (address ?? 'https://api.anthropic.com').replace(/(?:\/v1)?\/?$/, '');
    return createAnthropic({ ...common, baseURL: `${root}/v1` })(settings.name);
  }
  return createOpenAICompatible({
    ...common,
    name: 'openai',
    baseURL: address ?? 'https://api.openai.com/v1',
    transformRequestBody: ({ max_tokens, ...body }: Record<string, unknown>) => ({
      ...body,
      [limit]: max_tokens,
    }),
  })(settings.name);
}

export function createModelClient(server: ModelServer): Model {
  const { max_tokens, timeout_seconds } = server.settings;
  let limitField: LimitField = 'max_tokens';

  const generate = async (prompt: Prompt, abortSignal: AbortSignal): Promise<Reply> => {
    const sentField = limitField;
    const result = await generateText({
      model: languageModel(server, sentField),
      system: prompt.system,
      messages: prompt.messages,
      maxOutputTokens: max_tokens + (prompt.thinkingTokens ?? 0),
      maxRetries: RETRIES,
      abortSignal,
    }).catch((error: unknown) => {
      if (sentField !== 'max_tokens' || !asksForCompletionTokens(error)) throw error;
      limitField = 'max_completion_tokens';
    });
    if (!result) return generate(prompt, abortSignal);
    const { text, reasoning, finishReason, rawFinishReason, usage } = result;
    if (finishReason === 'content-filter') throw new InfraError(REFUSAL);
    if (rawFinishReason === 'model_context_window_exceeded') throw new InfraError(OVERFLOW);
    // Some open models write their thinking into the reply, and some servers hide it altogether.
    const answer = text.replace(/^\s*<think>[^]*?(?:<\/think>|$)/, '');
    const showsThinking = reasoning.length > 0 || !!usage.outputTokenDetails.reasoningTokens;
    const cutOff = finishReason === 'length';
    return {
      text: answer.trim(),
      cutOff,
      hasThought: showsThinking || answer !== text || (cutOff && text === ''),
      inputTokens: usage.inputTokens ?? 0,
      outputTokens: usage.outputTokens ?? 0,
    };
  };

  return async (prompt) => {
    const timeout = AbortSignal.timeout(timeout_seconds * 1000);
    try {
      return await generate(prompt, AbortSignal.any([timeout, prompt.deadline ?? timeout]));
    } catch (error) {
      if (error instanceof InfraError) throw error;
      throw new InfraError(
        timeout.aborted
          ? `The model timed out after ${timeout_seconds} s. Try again, or raise \`model.timeout_seconds\`.`
          : explainFailure(error),
      );
    }
  };
}
