import { createAnthropic } from '@ai-sdk/anthropic';
import { createOpenAICompatible } from '@ai-sdk/openai-compatible';
import { APICallError, generateText, type LanguageModel, RetryError } from 'ai';
import { InfraError, messageOf } from '../core/errors.js';
import type { Prompt, Reply } from '../core/ports/model.js';
import type { ModelSettings } from '../config/settings.js';
import { shortened } from '../core/wording.js';

interface Connection {
  settings: ModelSettings;
  address: string | undefined;
  apiKey: string | undefined;
}

/** The SDK retries 408, 409, 429, 5xx and lost connections, and honours `Retry-After`. */
const RETRIES = 2;

// The SDK would print its notices on standard output, which is the report's.
globalThis.AI_SDK_LOG_WARNINGS = false;

function languageModel({ settings, address, apiKey }: Connection): LanguageModel {
  if (settings.provider === 'anthropic') {
    // Anthropic's own clients take the address without `/v1`, and this SDK takes it with.
    const root = (address ?? 'https://api.anthropic.com').replace(/(?:\/v1)?\/?$/, '');
    return createAnthropic({ baseURL: `${root}/v1`, apiKey })(settings.name);
  }
  const baseURL = address ?? 'https://api.openai.com/v1';
  // OpenAI's reasoning models refuse `max_tokens`, while many compatible servers know nothing else.
  const isOpenAi = /(?:^api\.openai|\.openai\.azure)\.com$/.test(new URL(baseURL).hostname);
  return createOpenAICompatible({
    name: 'openai',
    baseURL,
    apiKey,
    transformRequestBody: ({ max_tokens, ...body }: Record<string, unknown>) => ({
      ...body,
      [isOpenAi ? 'max_completion_tokens' : 'max_tokens']: max_tokens,
    }),
  })(settings.name);
}

function cureFor(status: number): string {
  if (status === 401 || status === 403) return 'Check the key.';
  if (status === 404) return 'Check `model.name` and `model.base_url`.';
  if (status === 429 || status >= 500) return 'Try again later.';
  return 'Check `model.name`, `model.max_tokens` and `context_max_chars`.';
}

function explain(error: unknown): string {
  const cause = RetryError.isInstance(error) ? error.lastError : error;
  const detail = shortened(messageOf(cause), 200).replace(/\.$/, '');
  const status = APICallError.isInstance(cause) ? cause.statusCode : undefined;
  if (status === undefined || status < 300) {
    return `The model's server gave no usable answer: ${detail}. Check \`model.base_url\`.`;
  }
  return `The model's server answered ${status}: ${detail}. ${cureFor(status)}`;
}

export async function complete(connection: Connection, prompt: Prompt): Promise<Reply> {
  const { max_tokens, timeout_seconds } = connection.settings;
  const deadline = AbortSignal.timeout(timeout_seconds * 1000);
  try {
    const { text, finishReason, usage } = await generateText({
      ...prompt,
      model: languageModel(connection),
      maxOutputTokens: max_tokens,
      maxRetries: RETRIES,
      abortSignal: deadline,
    });
    return {
      text,
      cutOff: finishReason === 'length',
      inputTokens: usage.inputTokens ?? 0,
      outputTokens: usage.outputTokens ?? 0,
    };
  } catch (error) {
    throw new InfraError(
      deadline.aborted
        ? `The model timed out after ${timeout_seconds} s. Try again, or raise \`model.timeout_seconds\`.`
        : explain(error),
    );
  }
}
