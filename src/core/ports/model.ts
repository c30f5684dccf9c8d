/** The coding agents whose programs can stand in for a model. */
export const AGENT_PROGRAMS = ['claude', 'codex', 'copilot', 'gemini'] as const;
export type AgentProgram = (typeof AGENT_PROGRAMS)[number];

/** Those that can run on a workflow's own token. */
export const WORKFLOW_AGENTS = ['copilot'] as const;
export type WorkflowAgent = (typeof WORKFLOW_AGENTS)[number];

/** What a client needs of the setting `model`. */
export interface ModelSettings {
  provider: 'anthropic' | 'openai';
  name: string;
  base_url?: string;
  max_tokens: number;
  timeout_seconds: number;
}

/** Something that a model may look up. */
export interface Tool {
  name: string;
  description: string;
  /** A JSON schema. */
  inputSchema: Record<string, unknown>;
  /** A bad call is answered too, with what to change. */
  call: (input: unknown) => Promise<string>;
}

export interface Tokens {
  /** With those that were read from the provider's cache. */
  input: number;
  cached: number;
  output: number;
}

/** The requests, tokens and time that one conversation may take. */
export interface Budget {
  /** Aborts when the time is up, with the error to throw as its reason. */
  deadline: AbortSignal;
  /** Counts a request before it is sent. Throws an `InfraError` if a cap is reached. */
  startRequest: () => void;
  spend: (tokens: Tokens) => void;
  /** For a request whose tokens are told only later: counts them against the cap, and reports none. */
  estimate: (tokens: number) => void;
  /** From here on, the model gets `ANSWER_NOW` and no more look-ups. */
  isNearlySpent: () => boolean;
}

export const ANSWER_NOW =
  'There is no room for more look-ups. Answer now, in the required form, with what you have found so far.';

export interface Assignment {
  /** What the model works on, for a line of progress. */
  subject: string;
  system: string;
  tools: readonly Tool[];
  budget: Budget;
}

export interface Reply {
  /** Without the model's thinking. */
  text: string;
  cutOff: boolean;
}

/**
 * Sends a message after the earlier ones, runs the tools that the model calls, and gives its reply.
 * Throws an error that says what failed and what to do.
 */
export type Conversation = (message: string) => Promise<Reply>;

export type Model = (assignment: Assignment) => Conversation;

export const HOW_TO_SET_A_MODEL =
  'No model is set. Add `model: {provider: anthropic, name: MODEL}` to `.github/pre-gauntlet.yml` (`provider: openai` with `base_url` reaches any compatible server), and give its key in `PRE_GAUNTLET_API_KEY` or the input `model-api-key`.';
