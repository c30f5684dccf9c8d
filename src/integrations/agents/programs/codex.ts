import { join } from 'node:path';
import { parse } from 'smol-toml';
import * as z from 'zod/mini';
import { ConfigError, messageOf } from '../../../core/errors.js';
import { jsonLines } from '../../../core/json.js';
import { count } from '../output.js';
import { type Program, SERVER_NAME, SYSTEM_PROMPT, TOKEN_VARIABLE } from '../program.js';
import { homeOf, linksTo, readIfThere, table } from '../user-files.js';

const FEATURES_OFF = [
  'hooks',
  'plugins',
  'apps',
  'memories',
  'goals',
  'multi_agent',
  'multi_agent_v2',
  'tool_suggest',
  'shell_tool',
  'shell_snapshot',
  'view_image',
  'image_generation',
  'sleep_tool',
  'browser_use',
  'computer_use',
  'daemon_auto_start',
  'unbounded_connection_retries',
];

const eventSchema = z.object({
  type: z.string(),
  item: z.optional(z.object({ type: z.string(), text: z.optional(z.string()) })),
  error: z.optional(z.object({ message: z.string() })),
  usage: z.optional(
    z.object({ input_tokens: count, cached_input_tokens: count, output_tokens: count }),
  ),
});

async function settingsIn(home: string): Promise<Record<string, unknown>> {
  const path = join(home, 'config.toml');
  try {
    return parse(await readIfThere(path));
  } catch (error) {
    // The rest of the message quotes the file, which may hold a key.
    throw new ConfigError(`Mend ${path}. ${messageOf(error).replace(/\n.*/s, '')}`);
  }
}

export const codex: Program = {
  howToSignIn: 'run `codex login`',
  keyVariables: ['CODEX_API_KEY', 'OPENAI_API_KEY'],
  mentionMarks: '@$',

  async launch({ scratch, env, url }) {
    const home = homeOf(env, 'CODEX_HOME', '.codex');
    const settings = await settingsIn(home);
    const links = await linksTo(home, /\.(?:json|toml|env)$/, 'home');
    // The keyring files a sign-in under the path of the home folder.
    const usesKeyring =
      settings.cli_auth_credentials_store === 'keyring' ||
      (settings.cli_auth_credentials_store === 'auto' && !('home/auth.json' in links));
    const servers = [
      ...Object.keys(table.parse(settings.mcp_servers)).map(
        (name) => `${JSON.stringify(name)}={enabled=false}`,
      ),
      `${SERVER_NAME}={url="${url}",bearer_token_env_var="${TOKEN_VARIABLE}",required=true,default_tools_approval_mode="approve",omit_tools_from=["deferred","code_mode"]}`,
    ];
    const overrides = [
      `mcp_servers={${servers.join(',')}}`,
      `model_instructions_file=${JSON.stringify(join(scratch, 'home/system.md'))}`,
      'developer_instructions=""',
      'notify=[]',
      'agents.enabled=false',
      'tools.experimental_request_user_input.enabled=false',
      'tools.update_plan.enabled=false',
      'approval_policy="never"',
      'web_search="disabled"',
      'project_doc_max_bytes=0',
      'project_root_markers=[]',
      'skills.include_instructions=false',
      'default_permissions="pre-gauntlet"',
      'permissions.pre-gauntlet.filesystem={":minimal"="read"}',
      // Unlike `--disable`, this is no error in a version that lacks the feature.
      ...FEATURES_OFF.map((feature) => `features.${feature}=false`),
    ];
    return {
      args: [
        ...['exec', '--json', '--ephemeral', '--skip-git-repo-check', '--ignore-rules'],
        ...overrides.flatMap((override) => ['-c', override]),
        '-',
      ],
      // No flag turns off the user's AGENTS.md, so it gets a home without it.
      env: { CODEX_HOME: usesKeyring ? home : join(scratch, 'home') },
      files: { 'home/system.md': SYSTEM_PROMPT },
      links,
    };
  },

  read({ stdout }) {
    const events = jsonLines(stdout, eventSchema);
    if (events.length === 0) return undefined;
    const usage = events.findLast((event) => event.usage)?.usage;
    return {
      text: events.findLast(({ item }) => item?.type === 'agent_message')?.item?.text ?? '',
      error: events.find(({ type }) => type === 'turn.failed')?.error?.message,
      tokens: usage && {
        input: usage.input_tokens,
        cached: usage.cached_input_tokens,
        output: usage.output_tokens,
      },
    };
  },
};
