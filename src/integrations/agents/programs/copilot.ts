import { join } from 'node:path';
import * as z from 'zod/mini';
import { jsonLines, parseJson } from '../../../core/json.js';
import { count, totalOf } from '../output.js';
import { type Program, SERVER_HEADERS, SERVER_NAME, USAGE_FILE } from '../program.js';
import { homeOf, pickSettings } from '../user-files.js';

/** Who is signed in, the model, and the way to the network. */
const KEPT_SETTINGS = /logged_?in|token|model|effort|tier|provider|proxy|^http$/i;

const eventSchema = z.object({
  type: z.string(),
  data: z.catch(z.partial(z.object({ content: z.string(), message: z.string() })), {}),
});

const usageSchema = z.object({
  modelMetrics: z.record(
    z.string(),
    z.object({
      usage: z.object({ inputTokens: count, cacheReadTokens: count, outputTokens: count }),
    }),
  ),
});

export const copilot: Program = {
  howToSignIn: 'run `copilot login`, or give the workflow `copilot-requests: write`',
  keyVariables: ['COPILOT_GITHUB_TOKEN', 'GH_TOKEN', 'GITHUB_TOKEN', 'COPILOT_PROVIDER_API_KEY'],
  mentionMarks: '@',

  async launch({ scratch, env, url }) {
    const home = homeOf(env, 'COPILOT_HOME', '.copilot');
    const kept = (file: string): Promise<object> => pickSettings(join(home, file), KEPT_SETTINGS);
    const server = { type: 'http', url, headers: SERVER_HEADERS, tools: ['*'] };
    return {
      args: [
        ...['--output-format', 'json', '--no-ask-user', '--no-remote-export'],
        ...['--no-custom-instructions', '--disable-builtin-mcps', '--disallow-temp-dir'],
        ...['--available-tools', SERVER_NAME, '--allow-tool', SERVER_NAME],
        ...['--additional-mcp-config', JSON.stringify({ mcpServers: { [SERVER_NAME]: server } })],
        ...['--usage-output-file', join(scratch, USAGE_FILE)],
      ],
      // No flag turns off the user's hooks, plugins and servers, so it gets a home without them.
      env: {
        COPILOT_HOME: join(scratch, 'home'),
        COPILOT_ALLOW_ALL: undefined,
        // A longer answer would go to a file, which the model has no tool to read.
        COPILOT_LARGE_OUTPUT_THRESHOLD_BYTES: '1000000',
      },
      files: {
        'home/config.json': JSON.stringify(await kept('config.json')),
        'home/settings.json': JSON.stringify({
          ...(await kept('settings.json')),
          disableAllHooks: true,
          ide: { autoConnect: false },
        }),
      },
    };
  },

  read({ stdout, usage }) {
    const events = jsonLines(stdout, eventSchema);
    if (events.length === 0) return undefined;
    const last = events.findLast(({ type }) =>
      /^(?:assistant\.message|session\.error)$/.test(type),
    );
    const models = Object.values(parseJson(usage, usageSchema)?.modelMetrics ?? {});
    return {
      text: last?.data.content ?? '',
      error: last?.data.message,
      tokens: totalOf(
        models.map(({ usage }) => ({
          input: usage.inputTokens,
          cached: usage.cacheReadTokens,
          output: usage.outputTokens,
        })),
      ),
    };
  },
};
