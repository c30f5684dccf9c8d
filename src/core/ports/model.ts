export interface Prompt {
  system: string;
  messages: { role: 'user' | 'assistant'; content: string }[];
}

export interface Reply {
  text: string;
  cutOff: boolean;
  inputTokens: number;
  outputTokens: number;
}

/** Throws an `InfraError` that names the cause and the cure. */
export type Model = (prompt: Prompt) => Promise<Reply>;

export const HOW_TO_SET_A_MODEL =
  'No model is set. Add `model: {provider: anthropic, name: MODEL}` to `.github/pre-gauntlet.yml` (`provider: openai` with `base_url` reaches any compatible server), and give its key in `PRE_GAUNTLET_API_KEY` or the input `model-api-key`.';
