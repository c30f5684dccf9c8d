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

export type Model = (prompt: Prompt) => Promise<Reply>;
