import type { HookEvent } from './event.js';

/** Either the agent is sent back for a reason, or it and the person may be told something. */
export type HookReply = { reason: string } | { context?: string; notice?: string };

function holding({ dialect, moment, name }: HookEvent, reason: string): object {
  const block = { decision: 'block', reason };
  const deny = { permissionDecision: 'deny', permissionDecisionReason: reason };
  const fields = moment === 'end of turn' ? block : deny;
  const nested = { hookSpecificOutput: { hookEventName: name, ...fields } };
  switch (dialect) {
    case 'claude':
      // Codex refuses a block that is nested as well.
      return moment === 'end of turn' ? block : nested;
    case 'copilot':
      return fields;
    case 'copilot-as-claude':
      // VS Code sends the same events, and reads only the nested form.
      return { ...fields, ...nested };
    case 'cursor':
      return moment === 'end of turn' ? { followup_message: reason } : nested;
    case 'gemini':
      return moment === 'end of turn' ? block : { decision: 'deny', reason };
  }
}

function informing({ dialect, name }: HookEvent, additionalContext: string): object {
  const hookSpecificOutput = { hookEventName: name, additionalContext };
  switch (dialect) {
    case 'copilot':
      return { additionalContext };
    case 'copilot-as-claude':
      return { additionalContext, hookSpecificOutput };
    case 'cursor':
      return { additional_context: additionalContext };
    default:
      return { hookSpecificOutput };
  }
}

/** The lines of JSON that give this agent the reply. */
export function answerTo(event: HookEvent, reply: HookReply): object[] {
  if ('reason' in reply) return [holding(event, reply.reason)];
  const { context, notice } = reply;
  if ((context ?? notice) === undefined) return [];
  const answer = {
    ...(context && informing(event, context)),
    ...(notice && { systemMessage: notice }),
  };
  // Copilot's CLI shows no `systemMessage`, and is alone in taking lines before the answer.
  const isCopilotCli = event.dialect.startsWith('copilot') && process.env.COPILOT_CLI !== undefined;
  return notice && isCopilotCli ? [{ type: 'progress', message: notice }, answer] : [answer];
}
