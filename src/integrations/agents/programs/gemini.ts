import { join } from 'node:path';
import * as z from 'zod/mini';
import { count, lastJson, totalOf } from '../output.js';
import { type Program, SERVER_HEADERS, SERVER_NAME, SYSTEM_PROMPT } from '../program.js';
import { homeOf, linksTo, pickSettings, readIfThere } from '../user-files.js';

const KEPT_SETTINGS = /^(?:security|model|modelConfigs|privacy|billing|selectedAuthType)$/;
const SIGN_IN_FILE = /cred|account|^installation_id$/;

const POLICY = `[[rule]]
toolName = "*"
decision = "deny"
priority = 900

[[rule]]
mcpName = "${SERVER_NAME}"
toolName = "*"
decision = "allow"
priority = 950
`;

const tokensSchema = z.object({ prompt: count, cached: count, candidates: count, thoughts: count });
const statsSchema = z.object({ models: z.record(z.string(), z.object({ tokens: tokensSchema })) });

const outputSchema = z
  .partial(
    z.object({
      response: z.string(),
      error: z.object({ message: z.string() }),
      stats: z.catch(statsSchema, { models: {} }),
    }),
  )
  .check(z.refine((output) => 'response' in output || 'error' in output));

export const gemini: Program = {
  howToSignIn: 'run `gemini` and sign in, or set `GEMINI_API_KEY`',
  keyVariables: ['GEMINI_API_KEY', 'GOOGLE_API_KEY'],
  mentionMarks: '@',

  async launch({ scratch, env, url }) {
    const home = homeOf(env, 'GEMINI_CLI_HOME', '');
    const folder = join(home, '.gemini');
    const settings = {
      ...(await pickSettings(join(folder, 'settings.json'), KEPT_SETTINGS)),
      mcpServers: { [SERVER_NAME]: { httpUrl: url, headers: SERVER_HEADERS, trust: true } },
      hooksConfig: { enabled: false },
      skills: { enabled: false },
      context: { memoryBoundaryMarkers: [] },
    };
    return {
      args: [
        ...['-o', 'json', '-e', 'none', '--allowed-mcp-server-names', SERVER_NAME],
        ...['--policy', join(scratch, 'policy.toml')],
      ],
      env: {
        // No flag turns off the user's hooks and GEMINI.md, so it gets a home without them.
        GEMINI_CLI_HOME: scratch,
        GEMINI_CLI_TRUST_WORKSPACE: 'true',
        GEMINI_SYSTEM_MD: join(scratch, 'system.md'),
        GEMINI_SANDBOX: 'false',
      },
      files: {
        'policy.toml': POLICY,
        'system.md': SYSTEM_PROMPT,
        '.gemini/settings.json': JSON.stringify(settings),
        // Even an empty one ends the program's search for a `.env` in the folders above.
        '.gemini/.env':
          (await readIfThere(join(folder, '.env'))) || (await readIfThere(join(home, '.env'))),
      },
      links: await linksTo(folder, SIGN_IN_FILE, '.gemini'),
    };
  },

  read({ stdout, stderr }) {
    const output = lastJson(stdout, outputSchema) ?? lastJson(stderr, outputSchema);
    if (!output) return undefined;
    const models = Object.values(output.stats?.models ?? {});
    return {
      text: output.response ?? '',
      // It would send the user to our copy of their settings.
      error: output.error?.message.replace(/\S+(?=\/\.gemini\/)/, '~'),
      tokens: totalOf(
        models.map(({ tokens }) => ({
          input: tokens.prompt,
          cached: tokens.cached,
          output: tokens.candidates + tokens.thoughts,
        })),
      ),
    };
  },
};
