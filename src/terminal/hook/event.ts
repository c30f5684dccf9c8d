import { resolve } from 'node:path';
import * as z from 'zod/mini';
import { isProse } from '../../core/file-kinds.js';

/** The tools that write files, in all five agents. */
const EDITS = /write|edit|create|replace|patch/i;
const PRESENTS_PLAN = /^exit_?plan_?mode$/i;
const BEFORE_THE_TOOL = /^(pre|before)tool/i;
const PATCHED_FILE = /^\*\*\* (?:(?:Add|Update) File|Move to): (.+?)\s*$/gm;

const text = z.catch(z.optional(z.string()), undefined);
const argumentsSchema = z.object({
  file_path: text,
  filePath: text,
  path: text,
  plan: text,
  planFilePath: text,
  plan_path: text,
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
  workspace_roots: z.optional(z.array(z.string())),
  cursor_version: text,
  tool_name: text,
  tool_input: anything,
  tool_response: anything,
  tool_output: anything,
  tool_result: anything,
  toolName: text,
  toolArgs: anything,
});
type RawEvent = z.infer<typeof eventSchema>;

/** What an agent has just done, as far as it can concern a spec. */
export interface HookWork {
  /** Where the agent works. */
  folder: string;
  /** The documents that it edited, as absolute paths. */
  edited: string[];
  plan?: { path?: string; text?: string };
}

export interface HookEvent extends HookWork {
  /** The JSON that gives this agent some context. */
  answer: (context: string) => object;
}

/** Copilot sends the arguments as a string of JSON, and a patch as it is. */
function argumentsIn(value: unknown): ToolArguments {
  if (typeof value !== 'string') return argumentsSchema.safeParse(value).data ?? {};
  return value.trimStart().startsWith('{') ? argumentsIn(JSON.parse(value)) : { patch: value };
}

function answerTo(event: RawEvent): HookEvent['answer'] {
  const { hook_event_name: name, cursor_version, tool_output, tool_result, toolName } = event;
  return (context) => {
    if (toolName !== undefined) return { additionalContext: context };
    if (cursor_version !== undefined || tool_output !== undefined || name === 'postToolUse')
      return { additional_context: context };
    const hookSpecificOutput = { hookEventName: name, additionalContext: context };
    // Copilot, running Claude Code's hooks.
    if (tool_result !== undefined) return { additionalContext: context, hookSpecificOutput };
    return { hookSpecificOutput };
  };
}

function editedBy({ file_path, filePath, path, command, input, patch }: ToolArguments): string[] {
  const named = file_path ?? filePath ?? path;
  if (named !== undefined) return [named];
  return Array.from(
    (command ?? input ?? patch ?? '').matchAll(PATCHED_FILE),
    ([, file = '']) => file,
  );
}

/** Null if the event concerns no document. */
export function readEvent(json: string): HookEvent | null {
  const event = eventSchema.safeParse(JSON.parse(json.replace(/^\uFEFF/, ''))).data;
  const tool = event?.tool_name ?? event?.toolName;
  if (!event || (tool ?? event.hook_event_name) === undefined)
    throw new Error('Standard input holds no hook event.');
  const folder = resolve([event.cwd, event.workspace_roots?.[0]].find(Boolean) ?? '.');
  const known = { folder, answer: answerTo(event) };
  const given = (): ToolArguments => argumentsIn(event.tool_input ?? event.toolArgs);
  if (PRESENTS_PLAN.test(tool ?? '')) {
    const [asked, approved] = [given(), argumentsSchema.safeParse(event.tool_response).data];
    const path = approved?.filePath ?? asked.planFilePath ?? asked.plan_path;
    const plan = { path: path && resolve(folder, path), text: approved?.plan ?? asked.plan };
    return (plan.path ?? plan.text) ? { ...known, edited: [], plan } : null;
  }
  if (!EDITS.test(tool ?? '') || BEFORE_THE_TOOL.test(event.hook_event_name ?? '')) return null;
  const edited = editedBy(given())
    .filter(isProse)
    .map((path) => resolve(folder, path));
  return edited.length > 0 ? { ...known, edited } : null;
}
