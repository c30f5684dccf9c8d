import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { toNodeHandler } from '@modelcontextprotocol/node';
import { createMcpHandler, McpServer } from '@modelcontextprotocol/server';
import type { Tool } from '../../core/ports/model.js';
import { SERVER_NAME } from './program.js';

interface ToolServer {
  url: string;
  token: string;
  close: () => Promise<void>;
}

const annotations = { readOnlyHint: true, openWorldHint: false };

/** Not `registerTool`, which would refuse a bad call before the tool can say what to change. */
function mcpServerOf(tools: readonly Tool[]): McpServer {
  const mcp = new McpServer({ name: SERVER_NAME, version: '1' });
  mcp.server.registerCapabilities({ tools: {} });
  mcp.server.setRequestHandler('tools/list', () => ({
    tools: tools.map(({ name, description, inputSchema }) => ({
      name,
      description,
      inputSchema: { ...inputSchema, type: 'object' as const },
      annotations,
    })),
  }));
  mcp.server.setRequestHandler('tools/call', async ({ params }) => {
    const tool = tools.find(({ name }) => name === params.name);
    const text = (await tool?.call(params.arguments ?? {})) ?? 'Error: there is no such tool.';
    return { content: [{ type: 'text', text }] };
  });
  return mcp;
}

/** Serves the tools over MCP on loopback, to whoever has the token. */
export async function serveTools(tools: readonly Tool[]): Promise<ToolServer> {
  const token = randomBytes(32).toString('hex');
  const handler = createMcpHandler(() => mcpServerOf(tools));
  const handle = toNodeHandler(handler);
  const server = createServer((request, response) => {
    if (request.headers.authorization === `Bearer ${token}`) void handle(request, response);
    else response.writeHead(403).end();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/mcp`,
    token,
    async close() {
      server.close().closeAllConnections();
      await handler.close();
    },
  };
}
