import { Readable } from 'node:stream';
import { fileURLToPath } from 'node:url';
import { type CallToolResult, McpServer, type ServerContext } from '@modelcontextprotocol/server';
import { serveStdio, StdioServerTransport } from '@modelcontextprotocol/server/stdio';
// eslint-disable-next-line no-restricted-imports -- The SDK loads it anyway, and needs its JSON schemas.
import * as z from 'zod';
import { VERSION } from '../version.js';
import { withinLimit } from './message-limit.js';
import type { McpTools, SpecInput, ToolAnswer } from './tools.js';

const annotations = { readOnlyHint: true, openWorldHint: false };

const specInput = z.object({
  path: z
    .string()
    .min(1)
    .optional()
    .describe(
      "A saved spec: absolute, or from the repository's root. In a linked worktree, give an absolute path, also with `text`.",
    ),
  text: z.string().optional().describe('The Markdown of a plan that is not saved.'),
});

/** Those that take a spec and nothing else. */
const SPEC_TOOLS = {
  check_spec: {
    tool: 'checkSpec',
    description:
      'Checks a spec or plan against the working tree: files, symbols, lines, imports, scripts and quoted code. Use it after writing a plan and before carrying one out. Give `path` or `text`. It runs no command.',
  },
  related_files: {
    tool: 'relatedFiles',
    description:
      'Lists the files that a spec or plan does not name and its work may have to touch, best first, each with a reason. Give `path` or `text`.',
  },
  review_task: {
    tool: 'reviewTask',
    description:
      "Gives the task of reviewing a spec or plan against the repository, for faults that take understanding. Have it done in a fresh context, such as a subagent's, since an author overlooks its own mistakes. Then give the answer to `verify_review`. Give `path` or `text`.",
  },
} as const;

/** Codex starts a plugin's server elsewhere, and tells its own folder to one that asks for this. */
const CODEX_STATE = 'codex/sandbox-state-meta';
const codexState = z.object({ sandboxCwd: z.string() });

function withFolder(input: SpecInput, { mcpReq }: ServerContext): SpecInput {
  const place = codexState.safeParse(mcpReq._meta?.[CODEX_STATE]).data?.sandboxCwd;
  return { ...input, folder: place?.startsWith('file:') ? fileURLToPath(place) : place };
}

function result({ text, data, isError }: ToolAnswer): CallToolResult {
  return { content: [{ type: 'text', text }], structuredContent: data, isError };
}

function createServer(tools: McpTools): McpServer {
  const capabilities = { experimental: { [CODEX_STATE]: {} } };
  const server = new McpServer({ name: 'pre-gauntlet', version: VERSION }, { capabilities });
  for (const [name, { tool, description }] of Object.entries(SPEC_TOOLS)) {
    server.registerTool(
      name,
      { description, inputSchema: specInput, annotations },
      async (input, context) => result(await tools[tool](withFolder(input, context))),
    );
  }
  server.registerTool(
    'verify_review',
    {
      description:
        'Checks the evidence of each finding in the answer to `review_task`, drops those that fail, and gives the rest with all that `check_spec` finds. Give the same `path` or `text`.',
      inputSchema: specInput.extend({
        findings: z
          .union([z.string(), z.array(z.looseObject({}))])
          .describe('The whole answer as text, or its list of findings.'),
      }),
      annotations,
    },
    async ({ findings, ...input }, context) => {
      const answer = typeof findings === 'string' ? findings : JSON.stringify({ findings });
      return result(await tools.verifyReview(withFolder(input, context), answer));
    },
  );
  server.registerTool(
    'explain_rule',
    {
      description: 'Describes a rule, with a wrong and a right example. Without `rule`, lists all.',
      inputSchema: z.object({ rule: z.string().optional().describe('Such as FILE_MISSING.') }),
      annotations,
    },
    async ({ rule }) => result(await tools.explainRule(rule)),
  );
  return server;
}

/** Serves until the client closes standard input. */
export async function serve(tools: McpTools): Promise<void> {
  const input = Readable.from(withinLimit(process.stdin, (line) => process.stdout.write(line)));
  const transport = new StdioServerTransport(input);
  const handle = serveStdio(() => createServer(tools), { transport });
  await new Promise((closed) => input.once('close', closed));
  await handle.close();
}
