import { type AgentFile, jsonFile, newFile, tomlServer } from './files.js';
import { skillText } from './skill.js';

const TIMEOUT_SECONDS = 30;

/** How an agent starts the CLI. */
export type Launcher = [program: string, ...args: string[]];

interface Agent {
  title: string;
  /** Files and folders that show that the repository uses it. */
  signs: string[];
  files: (launcher: Launcher) => AgentFile[];
}

function hookCommand(launcher: Launcher): string {
  return [...launcher, 'hook'].join(' ');
}

function server([command, ...args]: Launcher): { command: string; args: string[] } {
  return { command, args: [...args, 'mcp'] };
}

function serverIn(path: string, launcher: Launcher, key = 'mcpServers'): AgentFile {
  return jsonFile(path, [{ at: [key, 'pre-gauntlet'], value: server(launcher) }]);
}

/** As Claude Code, Codex and Gemini CLI write a hook. */
function hookGroup(matcher: string, launcher: Launcher, timeout = TIMEOUT_SECONDS): object {
  return { matcher, hooks: [{ type: 'command', command: hookCommand(launcher), timeout }] };
}

function skillIn(folder: string, launcher: Launcher): AgentFile {
  return newFile(`${folder}/skills/pre-gauntlet/SKILL.md`, skillText(launcher.join(' ')));
}

const VERSION_1 = { at: ['version'], value: 1 };

export const AGENTS = {
  claude: {
    title: 'Claude Code',
    signs: ['.claude', 'CLAUDE.md'],
    files: (launcher) => [
      jsonFile('.claude/settings.json', [
        { at: ['hooks', 'PostToolUse'], item: hookGroup('Edit|MultiEdit|Write', launcher) },
        { at: ['hooks', 'PreToolUse'], item: hookGroup('ExitPlanMode', launcher) },
      ]),
      serverIn('.mcp.json', launcher),
      skillIn('.claude', launcher),
    ],
  },
  codex: {
    title: 'Codex',
    signs: ['.codex', 'AGENTS.md'],
    files: (launcher) => [
      jsonFile('.codex/hooks.json', [
        { at: ['hooks', 'PostToolUse'], item: hookGroup('apply_patch', launcher) },
      ]),
      tomlServer('.codex/config.toml', server(launcher)),
      skillIn('.agents', launcher),
    ],
  },
  copilot: {
    title: 'Copilot',
    signs: ['copilot-instructions.md', 'copilot', 'instructions', 'prompts', 'agents', 'hooks'].map(
      (name) => `.github/${name}`,
    ),
    files: (launcher) => {
      const item = {
        type: 'command',
        matcher: 'create|edit|str_replace_editor|apply_patch',
        bash: hookCommand(launcher),
        timeoutSec: TIMEOUT_SECONDS,
      };
      return [
        jsonFile('.github/hooks/pre-gauntlet.json', [
          VERSION_1,
          { at: ['hooks', 'postToolUse'], item },
        ]),
        serverIn('.mcp.json', launcher),
        serverIn('.vscode/mcp.json', launcher, 'servers'),
        skillIn('.agents', launcher),
      ];
    },
  },
  cursor: {
    title: 'Cursor',
    signs: ['.cursor', '.cursorrules'],
    files: (launcher) => {
      const item = { command: hookCommand(launcher), matcher: 'Write', timeout: TIMEOUT_SECONDS };
      return [
        jsonFile('.cursor/hooks.json', [VERSION_1, { at: ['hooks', 'postToolUse'], item }]),
        serverIn('.cursor/mcp.json', launcher),
        skillIn('.agents', launcher),
      ];
    },
  },
  gemini: {
    title: 'Gemini CLI',
    signs: ['.gemini', 'GEMINI.md'],
    files: (launcher) => {
      const item = hookGroup('write_file|replace|exit_plan_mode', launcher, TIMEOUT_SECONDS * 1000);
      return [
        jsonFile('.gemini/settings.json', [
          { at: ['hooks', 'AfterTool'], item },
          { at: ['mcpServers', 'pre-gauntlet'], value: server(launcher) },
        ]),
        skillIn('.agents', launcher),
      ];
    },
  },
} satisfies Record<string, Agent>;

export type AgentName = keyof typeof AGENTS;
export const AGENT_NAMES = Object.keys(AGENTS) as AgentName[];
