import * as z from 'zod/mini';
import { parseJson } from '../../../core/json.js';
import { count, lastJson } from '../output.js';
import { type Program, SERVER_HEADERS, SERVER_NAME, SYSTEM_PROMPT } from '../program.js';

const resultSchema = z
  .partial(
    z.object({
      is_error: z.boolean(),
      subtype: z.string(),
      errors: z.array(z.string()),
      result: z.nullable(z.string()),
      structured_output: z.unknown(),
      usage: z.object({
        input_tokens: count,
        cache_creation_input_tokens: count,
        cache_read_input_tokens: count,
        output_tokens: count,
      }),
    }),
  )
  .check(z.refine((one) => 'result' in one || 'structured_output' in one || 'is_error' in one));

export const claude: Program = {
  howToSignIn: 'run `claude auth login`',
  keyVariables: ['ANTHROPIC_API_KEY', 'ANTHROPIC_AUTH_TOKEN', 'CLAUDE_CODE_OAUTH_TOKEN'],
  mentionMarks: '@',

  launch({ url }) {
    const server = { type: 'http', url, headers: SERVER_HEADERS };
    return {
      args: [
        ...['-p', '--output-format', 'json', '--no-session-persistence'],
        ...['--system-prompt', SYSTEM_PROMPT],
        // The user's settings may hold the provider and the model, which `--restricted` would drop.
        ...['--setting-sources', 'user', '--disable-slash-commands'],
        ...['--settings', JSON.stringify({ disableAllHooks: true })],
        ...['--tools', '', '--permission-mode', 'dontAsk', '--allowedTools', `mcp__${SERVER_NAME}`],
        ...['--mcp-config', JSON.stringify({ mcpServers: { [SERVER_NAME]: server } })],
        '--strict-mcp-config',
      ],
      env: {
        CLAUDE_CODE_DISABLE_ATTACHMENTS: '1',
        CLAUDE_CODE_DISABLE_AUTO_MEMORY: '1',
        CLAUDE_CODE_DISABLE_CLAUDE_MDS: '1',
        ENABLE_TOOL_SEARCH: 'false',
      },
    };
  },

  read({ stdout }) {
    // With the setting `verbose` it prints a list of all messages, and the result is the last.
    const last = parseJson(stdout, z.array(z.unknown()))?.at(-1);
    const output = resultSchema.safeParse(last).data ?? lastJson(stdout, resultSchema);
    if (!output) return undefined;
    const { is_error, subtype, errors, result, structured_output, usage } = output;
    return {
      text: structured_output ? JSON.stringify(structured_output) : (result ?? ''),
      error: is_error ? (result ?? errors?.join('\n') ?? subtype ?? '') : undefined,
      tokens: usage && {
        input:
          usage.input_tokens + usage.cache_creation_input_tokens + usage.cache_read_input_tokens,
        cached: usage.cache_read_input_tokens,
        output: usage.output_tokens,
      },
    };
  },
};
