// The plugin and Gemini's extension: the hooks, server and skill of `init --agents`, run from the bundle.
import { mkdir, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import manifest from '../package.json' with { type: 'json' };
import { claudeHooks, geminiHooks, type Hook } from '../src/terminal/init/agents/hooks.js';
import { skillText } from '../src/terminal/init/agents/skill.js';

const { name, version, license } = manifest;
const description =
  'Checks specs and plans against the repository, and sends a wrong one back once';

function json(value: object): string {
  return `${JSON.stringify(value, null, 2)}\n`;
}

function hooksFile(hooks: Hook[]): string {
  const events = hooks.map(({ event, tools, entry }) => [event, [entry(tools)]]);
  return json({ hooks: Object.fromEntries(events) });
}

/** Only Claude Code would fill in a variable here, but each agent says where a skill lies. */
function skill(cli: string): string {
  const note =
    'Below, `SKILL_FOLDER` stands for the folder that holds this file. Run the commands in the repository.';
  return skillText(`node "SKILL_FOLDER/../../${cli}"`, [note]);
}

function servers(cli: string, more: object): object {
  return { [name]: { command: 'node', args: [cli, 'mcp'], ...more } };
}

/** `dist/` is the plugin's folder, so the bundle is committed once. */
function pluginFiles(): Record<string, string> {
  const cli = '${CLAUDE_PLUGIN_ROOT}/cli/index.js';
  const about = { name, version, description, license };
  return {
    '.claude-plugin/plugin.json': json(about),
    // Copilot would start the server in the plugin's folder.
    '.mcp.json': json({ mcpServers: servers(cli, { cwd: '.' }) }),
    // Codex fills in no variable for a server, and takes `.` for the plugin's folder.
    '.codex-plugin/plugin.json': json({ ...about, mcpServers: './.codex-plugin/mcp.json' }),
    '.codex-plugin/mcp.json': json({ mcpServers: servers('./cli/index.js', { cwd: '.' }) }),
    'hooks/hooks.json': hooksFile(claudeHooks(`node "${cli}" hook`)),
    [`skills/${name}/SKILL.md`]: skill('cli/index.js'),
  };
}

export async function writePlugin(folder: string): Promise<void> {
  for (const [path, text] of Object.entries(pluginFiles())) {
    await mkdir(dirname(join(folder, path)), { recursive: true });
    await writeFile(join(folder, path), text);
  }
}

/** What agents look for at the top of a repository. Gemini takes no subfolder for an extension. */
export function topLevelFiles(): Record<string, string> {
  const cli = '${extensionPath}/dist/cli/index.js';
  return {
    '.claude-plugin/marketplace.json': json({
      name,
      description,
      owner: { name: 'Pre-Gauntlet' },
      plugins: [{ name, description, source: './dist' }],
    }),
    'gemini-extension.json': json({ name, version, description, mcpServers: servers(cli, {}) }),
    'hooks/hooks.json': hooksFile(geminiHooks(`node "${cli}" hook`)),
    [`skills/${name}/SKILL.md`]: skill('dist/cli/index.js'),
  };
}
