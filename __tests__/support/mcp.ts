import { spawn } from 'node:child_process';
import { createInterface } from 'node:readline';
import { bundlePath } from './bundle.js';
import { GIT_ENV } from './repo.js';

/** Starts the built server, and speaks to it as a client of the protocol's 2025-06-18 revision. */
export async function startMcp(cwd: string, env: NodeJS.ProcessEnv = GIT_ENV) {
  const child = spawn(process.execPath, [bundlePath('cli'), 'mcp'], { cwd, env });
  const waiting = new Map();
  createInterface({ input: child.stdout }).on('line', (line) => {
    const message = JSON.parse(line);
    waiting.get(message.id)?.(message.result ?? message);
  });
  const send = (message: object) =>
    child.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`);
  const request = (method: string, params = {}) =>
    new Promise<ReturnType<typeof JSON.parse>>((resolve) => {
      const id = waiting.size + 1;
      waiting.set(id, resolve);
      send({ id, method, params });
    });
  const clientInfo = { name: 'test', version: '1' };
  await request('initialize', { protocolVersion: '2025-06-18', capabilities: {}, clientInfo });
  send({ method: 'notifications/initialized' });
  return {
    pid: child.pid,
    request,
    call: (name: string, input: object) => request('tools/call', { name, arguments: input }),
    /** Gives the exit code. */
    close: () => new Promise((resolve) => child.on('close', resolve).stdin.end()),
  };
}
