export interface Prompt {
  system: string;
  messages: { role: 'user' | 'assistant'; content: string }[];
  /** Allowed on top of `model.max_tokens`. */
  thinkingTokens?: number;
  deadline?: AbortSignal;
}

export interface Reply {
  /** Without the model's thinking. */
  text: string;
  cutOff: boolean;
  hasThought: boolean;
  inputTokens: number;
  outputTokens: number;
}

/** Throws an `InfraError` that says what failed and what to do. */
export type Model = (prompt: Prompt) => Promise<Reply>;

export const HOW_TO_SET_A_MODEL =
  'No model is set. Add `model: {provider: anthropic, name: MODEL}` to `.github/pre-gauntlet.yml` (`provider: openai` with `base_url` reaches any compatible server), and give its key in `PRE_GAUNTLET_API_KEY` or the input `model-api-key`.';
