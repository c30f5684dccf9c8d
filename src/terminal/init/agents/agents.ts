import { type Addition, type AgentFile, jsonFile, textFile, tomlServer } from './files.js';
import {
  claudeHooks,
  codexHooks,
  copilotHooks,
  cursorHooks,
  geminiHooks,
  type Hooks,
} from './hooks.js';
import { OUTDATED_SKILLS, outdatedEntries } from './outdated.js';
import { skillText } from './skill.js';

/** How an agent starts the CLI. */
export type Launcher = [program: string, ...args: string[]];

export const ON_THE_PATH: Launcher = ['pre-gauntlet'];
export const IN_NODE_MODULES: Launcher = ['npx', '--no', 'pre-gauntlet'];

interface Agent {
  title: string;
  /** Files and folders that show that the repository uses it. */
  signs: string[];
  files: (launcher: Launcher) => AgentFile[];
  /** What the user must do before it runs the hook. */
  caveat?: string;
}

function hookCommand(launcher: Launcher): string {
  return [...launcher, 'hook'].join(' ');
}

function hooksOf(hooks: Hooks, launcher: Launcher): Addition[] {
  const upgrades = [ON_THE_PATH, IN_NODE_MODULES].map(hookCommand).flatMap((command) =>
    hooks(command).flatMap(({ event, tools, entry }) => {
      const outdated = outdatedEntries(command)[event];
      return outdated ? { at: ['hooks', event], outdated, current: entry(tools) } : [];
    }),
  );
  const missing = hooks(hookCommand(launcher)).map((hook) => ({ at: ['hooks', hook.event], hook }));
  return [...upgrades, ...missing];
}

function server([command, ...args]: Launcher): { command: string; args: string[] } {
  return { command, args: [...args, 'mcp'] };
}

function serverEntry(launcher: Launcher, key = 'mcpServers'): Addition {
  return { at: [key, 'pre-gauntlet'], value: server(launcher) };
}

function skillIn(folder: string, launcher: Launcher): AgentFile {
  const path = `${folder}/skills/pre-gauntlet/SKILL.md`;
  return textFile(path, skillText(launcher.join(' ')), OUTDATED_SKILLS);
}

const VERSION_1 = { at: ['version'], value: 1 };

export const AGENT_NAMES = ['claude', 'codex', 'copilot', 'cursor', 'gemini'] as const;
export type AgentName = (typeof AGENT_NAMES)[number];

export const AGENTS: Record<AgentName, Agent> = {
  claude: {
    title: 'Claude Code',
    signs: ['.claude', 'CLAUDE.md'],
    files: (launcher) => [
      jsonFile('.claude/settings.json', hooksOf(claudeHooks, launcher)),
      jsonFile('.mcp.json', [serverEntry(launcher)]),
      skillIn('.claude', launcher),
    ],
    caveat:
      'Start Claude Code at the top of the repository. In a subfolder, only the plugin has hooks.',
  },
  codex: {
    title: 'Codex',
    signs: ['.codex', 'AGENTS.md'],
    files: (launcher) => [
      jsonFile('.codex/hooks.json', hooksOf(codexHooks, launcher)),
      tomlServer('.codex/config.toml', server(launcher)),
      skillIn('.agents', launcher),
    ],
    caveat: 'In Codex, trust the folder, and then the hooks with /hooks. Until then it skips them.',
  },
  copilot: {
    title: 'Copilot',
    signs: ['copilot-instructions.md', 'copilot', 'instructions', 'prompts', 'agents', 'hooks'].map(
      (name) => `.github/${name}`,
    ),
    files: (launcher) => [
      jsonFile('.github/hooks/pre-gauntlet.json', [VERSION_1, ...hooksOf(copilotHooks, launcher)]),
      jsonFile('.mcp.json', [serverEntry(launcher)]),
      jsonFile('.vscode/mcp.json', [serverEntry(launcher, 'servers')]),
      skillIn('.agents', launcher),
    ],
    caveat:
      'In Copilot CLI, trust the folder. Until then it skips the hooks, and `-p` does not say so.',
  },
  cursor: {
    title: 'Cursor',
    signs: ['.cursor', '.cursorrules'],
    files: (launcher) => [
      jsonFile('.cursor/hooks.json', [VERSION_1, ...hooksOf(cursorHooks, launcher)]),
      jsonFile('.cursor/mcp.json', [serverEntry(launcher)]),
      skillIn('.agents', launcher),
    ],
  },
  gemini: {
    title: 'Gemini CLI',
    signs: ['.gemini', 'GEMINI.md'],
    files: (launcher) => [
      jsonFile('.gemini/settings.json', [...hooksOf(geminiHooks, launcher), serverEntry(launcher)]),
      skillIn('.agents', launcher),
    ],
    caveat:
      'In Gemini CLI, trust the folder, and start at the top of the repository. In a subfolder, only the extension has hooks.',
  },
};
