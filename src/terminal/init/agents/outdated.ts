// What an earlier `init --agents` wrote. It is replaced only where the user has left it as it was.

/** The entries that cannot stay, by event. */
export function outdatedEntries(command: string): Partial<Record<string, object>> {
  const hook = { type: 'command', command };
  return {
    // If the command cannot start, Copilot would refuse the plan, and Gemini the edit.
    PreToolUse: { matcher: 'ExitPlanMode', hooks: [{ ...hook, timeout: 30 }] },
    AfterTool: {
      matcher: 'write_file|replace|exit_plan_mode',
      hooks: [{ ...hook, timeout: 30_000 }],
    },
    // `bash` is for Unix only.
    postToolUse: {
      type: 'command',
      matcher: 'create|edit|str_replace_editor|apply_patch',
      bash: command,
      timeoutSec: 30,
    },
  };
}

/** The `textDigest` of the skill, for each way to start the CLI. */
export const OUTDATED_SKILLS = [
  '40a92c0d2e1d3873b7bb7a04e1d0801a5d977ef4b7d816c8c6d6f091b381787e',
  'a4ec3e0a8529b37c30a360876b1f24d00d2a33a55106a4cd92f3434e23c55895',
];
