// The events on which each agent calls the hook, for `init --agents` and for the plugin.

const TIMEOUT_SECONDS = 30;

/**
 * For events at which an agent takes a hook that cannot start for a refusal. It means the same in sh
 * and PowerShell, and cmd passes it on as arguments, which `hook` ignores.
 */
const NEVER_FAILING = ' ; exit 0';

export interface Hook {
  event: string;
  /** Undefined for an event that has no tool. */
  tools?: string[];
  /** The entry in the agent's settings, for these tools. */
  entry: (tools?: string[]) => object;
}

/** From the command that runs `hook`. */
export type Hooks = (command: string) => Hook[];

/** As Claude Code, Codex and Gemini CLI write a hook. */
function group(command: string, timeout = TIMEOUT_SECONDS): Hook['entry'] {
  return (tools) => ({ matcher: tools?.join('|'), hooks: [{ type: 'command', command, timeout }] });
}

/** Copilot runs these too, and Codex does in a plugin. */
export const claudeHooks: Hooks = (command) => [
  { event: 'PostToolUse', tools: ['Edit', 'MultiEdit', 'Write'], entry: group(command) },
  {
    event: 'PreToolUse',
    tools: ['ExitPlanMode', 'exit_plan_mode', 'Bash', 'PowerShell'],
    entry: group(command + NEVER_FAILING),
  },
  { event: 'Stop', entry: group(command) },
];

export const codexHooks: Hooks = (command) => [
  { event: 'PostToolUse', tools: ['apply_patch'], entry: group(command) },
  { event: 'PreToolUse', tools: ['Bash'], entry: group(command + NEVER_FAILING) },
  { event: 'Stop', entry: group(command) },
];

function copilotEntry(command: string): Hook['entry'] {
  const timeoutSec = TIMEOUT_SECONDS;
  return (tools) => ({ type: 'command', matcher: tools?.join('|'), command, timeoutSec });
}

export const copilotHooks: Hooks = (command) => [
  {
    event: 'postToolUse',
    tools: ['create', 'edit', 'str_replace_editor', 'apply_patch'],
    entry: copilotEntry(command),
  },
  {
    event: 'preToolUse',
    tools: ['exit_plan_mode', 'bash', 'powershell'],
    entry: copilotEntry(command + NEVER_FAILING),
  },
  { event: 'agentStop', entry: copilotEntry(command) },
];

export const cursorHooks: Hooks = (command) => {
  const entry: Hook['entry'] = (tools) => ({
    command,
    matcher: tools?.join('|'),
    timeout: TIMEOUT_SECONDS,
  });
  return [
    { event: 'postToolUse', tools: ['Write'], entry },
    { event: 'stop', entry },
  ];
};

export const geminiHooks: Hooks = (command) => {
  const entry = group(command + NEVER_FAILING, TIMEOUT_SECONDS * 1000);
  return [
    { event: 'AfterTool', tools: ['write_file', 'replace'], entry },
    { event: 'BeforeTool', tools: ['exit_plan_mode', 'run_shell_command'], entry },
    { event: 'AfterAgent', entry },
  ];
};
