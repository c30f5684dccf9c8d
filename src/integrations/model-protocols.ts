import { HttpClient } from '@actions/http-client';
import { createAnthropic } from '@ai-sdk/anthropic';
import { createOpenAI } from '@ai-sdk/openai';
import { createOpenAICompatible } from '@ai-sdk/openai-compatible';
import type { LanguageModel } from 'ai';
import { fetch as undiciFetch, type RequestInit } from 'undici';
import type { ModelSettings } from '../core/ports/model.js';
import { answerIn } from './model-errors.js';

export interface ModelServer {
  settings: ModelSettings;
  address: string | undefined;
  apiKey: string | undefined;
}

/** What servers differ in. One shows its needs only by refusing a request; the first match counts. */
const REFUSALS = {
  // OpenAI's newest models take tools only there.
  needsResponsesApi: /^4\d\d.*v1\/responses/s,
  // Its reasoning models refuse `max_tokens`, while many other servers know nothing else.
  needsCompletionTokens: /^4\d\d.*max_completion_tokens/s,
  hasNoTools: /^(?:40[04]|422|50[01]).*\b(?:tool|function[ _]?call)/is,
};
export type Quirk = keyof typeof REFUSALS;

export function quirkShownBy(error: unknown): Quirk | undefined {
  const answer = answerIn(error);
  return (Object.keys(REFUSALS) as Quirk[]).find((quirk) => REFUSALS[quirk].test(answer));
}

/** Node's own `fetch` ignores the proxy variables. This one reads them as the runner does. */
const proxiedFetch = ((url: string, init: RequestInit) =>
  // eslint-disable-next-line @typescript-eslint/no-unsafe-class-instance-assignment -- Node's Response is undici's
  undiciFetch(url, {
    ...init,
    dispatcher: new HttpClient().getAgentDispatcher(url),
  })) as typeof fetch;

export function languageModel(
  { settings, address, apiKey }: ModelServer,
  quirks: ReadonlySet<Quirk>,
): LanguageModel {
  const common = { apiKey, fetch: proxiedFetch };
  if (settings.provider === 'anthropic') {
    // Anthropic's own clients take the address without `/v1`, and this SDK takes it with.
    const root = (address ?? 'https://api.anthropic.com').replace(/(?:\/v1)?\/?$/, '');
    return createAnthropic({ ...common, baseURL: `${root}/v1` })(settings.name);
  }
  const baseURL = address ?? 'https://api.openai.com/v1';
  if (quirks.has('needsResponsesApi')) {
    // Without a key the SDK would take OPENAI_API_KEY, which must not go to another server.
    return createOpenAI({ ...common, apiKey: apiKey ?? '', baseURL }).responses(settings.name);
  }
  const limit = quirks.has('needsCompletionTokens') ? 'max_completion_tokens' : 'max_tokens';
  return createOpenAICompatible({
    ...common,
    // Gemini wants its thought signatures back, and the SDK returns them only under this name.
    name: 'google',
    baseURL,
    transformRequestBody: ({ max_tokens, ...body }: Record<string, unknown>) => ({
      ...body,
      [limit]: max_tokens,
    }),
  })(settings.name);
}
