import { resolve } from 'node:path';
import * as z from 'zod/mini';
import { isProse } from '../../core/file-kinds.js';
import { codexPlan, copilotPlan, geminiFile, geminiPlan, type Plan } from './plans.js';

/** The tools that write files, in all five agents. */
const EDITS = /write|edit|create|replace|patch/i;
const RUNS_COMMAND = /^(bash|powershell|shell|run_shell_command|run_in_terminal)$/i;
const PRESENTS_PLAN = /^exit_?plan_?mode$/i;
const BEFORE_THE_TOOL = /^(pre|before)tool/i;
const END_OF_TURN = /^(stop|agentStop|AfterAgent)$/i;
const GEMINI_EVENT = /^(Before|After)[A-Z]/;
const PATCHED_FILE = /^\*\*\* (?:(?:Add|Update) File|Move to): (.+?)\s*$/gm;

const text = z.catch(z.optional(z.string()), undefined);
const argumentsSchema = z.object({
  file_path: text,
  filePath: text,
  path: text,
  plan: text,
  planFilePath: text,
  plan_path: text,
  plan_filename: text,
  summary: text,
  // Where a patch arrives.
  command: text,
  input: text,
  patch: text,
});
type ToolArguments = z.infer<typeof argumentsSchema>;

const anything = z.optional(z.unknown());
const eventSchema = z.object({
  hook_event_name: text,
  cwd: text,
  session_id: text,
  prompt_id: text,
  turn_id: text,
  transcript_path: text,
  timestamp: anything,
  stop_hook_active: anything,
  tool_name: text,
  tool_input: anything,
  tool_response: anything,
  tool_result: anything,
  // Cursor's.
  cursor_version: text,
  workspace_roots: z.optional(z.array(z.string())),
  conversation_id: text,
  loop_count: anything,
  status: text,
  tool_output: anything,
  // Copilot's.
  sessionId: text,
  stopReason: text,
  toolName: text,
  toolArgs: anything,
  toolResult: anything,
});
type RawEvent = z.infer<typeof eventSchema>;

/** The form of an event and its answer. Codex has Claude Code's, and Copilot has it as a second one. */
type Dialect = 'claude' | 'copilot' | 'copilot-as-claude' | 'cursor' | 'gemini';

type Moment =
  /** The paths are absolute. */
  | { moment: 'after edit'; edited: string[] }
  | { moment: 'before command' }
  | { moment: 'before plan' | 'after plan'; plan: Plan }
  /** A turn is continued when a hook has sent the agent back. */
  | { moment: 'end of turn'; plan?: Plan; isContinued: boolean };

export type HookEvent = Moment & {
  dialect: Dialect;
  /** The agent's name for the event. */
  name?: string;
  /** Where the agent works. */
  folder: string;
  conversation?: string;
  turn?: string;
};

/** Copilot may send the arguments as a string of JSON, and sends a patch as it is. */
function argumentsIn(value: unknown): ToolArguments {
  if (typeof value !== 'string') return argumentsSchema.safeParse(value).data ?? {};
  return value.trimStart().startsWith('{') ? argumentsIn(JSON.parse(value)) : { patch: value };
}

function dialectOf(event: RawEvent): Dialect {
  const { hook_event_name: name = '' } = event;
  if ((event.toolName ?? event.stopReason) !== undefined) return 'copilot';
  if (
    (event.cursor_version ?? event.tool_output) !== undefined ||
    /^(postToolUse|stop)$/.test(name)
  )
    return 'cursor';
  if (GEMINI_EVENT.test(name)) return 'gemini';
  return (event.tool_result ?? event.timestamp) === undefined ? 'claude' : 'copilot-as-claude';
}

function conversationOf(event: RawEvent): string | undefined {
  return [event.conversation_id, event.session_id, event.sessionId].find(Boolean);
}

function editedBy({ file_path, filePath, path, command, input, patch }: ToolArguments): string[] {
  const named = file_path ?? filePath ?? path;
  if (named !== undefined) return [named];
  return Array.from(
    (command ?? input ?? patch ?? '').matchAll(PATCHED_FILE),
    ([, file = '']) => file,
  );
}

function presentedPlan(event: RawEvent, folder: string): Plan | undefined {
  const asked = argumentsIn(event.tool_input ?? event.toolArgs);
  const approved = argumentsSchema.safeParse(event.tool_response).data;
  const path = approved?.filePath ?? asked.planFilePath ?? asked.plan_path;
  const text = approved?.plan ?? asked.plan;
  if (path ?? text) return { path: path && resolve(folder, path), text };
  if (asked.plan_filename) return geminiPlan(folder, asked.plan_filename);
  if (asked.summary !== undefined) return copilotPlan(conversationOf(event) ?? '', asked.summary);
  return undefined;
}

function endOfTurn(event: RawEvent): Moment | null {
  const { transcript_path: transcript, turn_id: turn, status = 'completed' } = event;
  // Cursor also reports a turn that the person broke off.
  if (status !== 'completed') return null;
  return {
    moment: 'end of turn',
    plan: transcript && turn ? codexPlan(transcript, turn) : undefined,
    isContinued: Boolean(event.stop_hook_active) || Boolean(event.loop_count),
  };
}

function momentOf(event: RawEvent, folder: string): Moment | null {
  const { hook_event_name: name, toolResult } = event;
  if (END_OF_TURN.test(name ?? '') || event.stopReason !== undefined) return endOfTurn(event);
  const tool = event.tool_name ?? event.toolName ?? '';
  // Copilot's own events have no name.
  const isBefore = name === undefined ? toolResult === undefined : BEFORE_THE_TOOL.test(name);
  if (RUNS_COMMAND.test(tool)) return isBefore ? { moment: 'before command' } : null;
  if (PRESENTS_PLAN.test(tool)) {
    const plan = presentedPlan(event, folder);
    return plan ? { moment: isBefore ? 'before plan' : 'after plan', plan } : null;
  }
  if (!EDITS.test(tool) || BEFORE_THE_TOOL.test(name ?? '')) return null;
  const locate = dialectOf(event) === 'gemini' ? geminiFile : resolve;
  const edited = editedBy(argumentsIn(event.tool_input ?? event.toolArgs))
    .filter(isProse)
    .map((path) => locate(folder, path));
  return edited.length > 0 ? { moment: 'after edit', edited } : null;
}

/** Null if the event can concern no document. */
export function readEvent(json: string): HookEvent | null {
  const event = eventSchema.safeParse(JSON.parse(json.replace(/^\uFEFF/, ''))).data;
  const { hook_event_name: name, tool_name, toolName, stopReason } = event ?? {};
  if (!event || (name ?? tool_name ?? toolName ?? stopReason) === undefined)
    throw new Error('Standard input holds no hook event.');
  const folder = resolve([event.cwd, event.workspace_roots?.[0]].find(Boolean) ?? '.');
  const moment = momentOf(event, folder);
  const ids = { conversation: conversationOf(event), turn: event.turn_id ?? event.prompt_id };
  return moment && { ...moment, ...ids, name, folder, dialect: dialectOf(event) };
}
