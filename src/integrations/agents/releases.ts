import type { AgentProgram } from '../../core/ports/model.js';

/** Each program's npm package, and the version that `npm run test:agents` runs. */
export const RELEASES: Record<AgentProgram, { package: string; version: string }> = {
  claude: { package: '@anthropic-ai/claude-code', version: '2.1.358' },
  codex: { package: '@openai/codex', version: '0.177.4' },
  copilot: { package: '@github/copilot', version: '1.0.102' },
  gemini: { package: '@google/gemini-cli', version: '0.72.0' },
};
