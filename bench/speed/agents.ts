import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout } from 'node:timers/promises';
import { bundlePath } from '../../__tests__/support/bundle.js';
import { generate, SPEC } from './generate.js';
import { ENV, FLOOR, median, node, printHeader, printRow } from './measure.js';

const TURNS = 31;
const CLI = bundlePath('cli');

/** Each function gives its time in milliseconds. They run in turns. */
async function compare(
  name: string,
  floor: () => number,
  measured: () => number | Promise<number>,
): Promise<void> {
  const turns: { least: number; took: number }[] = [];
  while (turns.length < TURNS) turns.push({ least: floor(), took: await measured() });
  printRow([
    name,
    Math.round(median(turns.map(({ least }) => least))),
    Math.round(median(turns.map(({ took }) => took))),
    median(turns.map(({ least, took }) => took / least)).toFixed(2),
  ]);
}

async function measureServer(cwd: string, named: string[]): Promise<void> {
  const server = spawn(process.execPath, [CLI, 'mcp'], { cwd, env: ENV });
  const lines = createInterface({ input: server.stdout });
  let id = 0;
  async function call(method: string, params: object): Promise<string> {
    server.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', id: ++id, method, params })}\n`);
    return String(await once(lines, 'line'));
  }
  async function checkSpec(): Promise<number> {
    const started = performance.now();
    const answer = await call('tools/call', { name: 'check_spec', arguments: { path: SPEC } });
    if (!answer.includes('FILE_MISSING')) throw new Error(answer.slice(0, 500));
    return performance.now() - started;
  }
  try {
    const clientInfo = { name: 'bench', version: '1' };
    await call('initialize', { protocolVersion: '2025-06-18', capabilities: {}, clientInfo });
    await checkSpec();
    await compare('A warm `check_spec`', () => node(cwd, [FLOOR, ...named]).ms, checkSpec);
  } finally {
    server.stdin.end();
  }
}

/** Gives the time of the last event. None may get an answer. */
function hookOn(cwd: string, events: object[]): number {
  const times = events.map((event) => {
    const input = JSON.stringify({ cwd, session_id: 'bench', ...event });
    const { stdout, stderr, ms } = node(cwd, [CLI, 'hook'], {}, input);
    if (stdout || stderr) throw new Error(stdout + stderr);
    return ms;
  });
  return times.at(-1) ?? NaN;
}

async function measureHook(cwd: string, source: string): Promise<void> {
  const edit = (file_path: string): object => ({
    hook_event_name: 'PostToolUse',
    tool_name: 'Edit',
    tool_input: { file_path },
  });
  const command = { hook_event_name: 'PreToolUse', tool_name: 'Bash' };
  const stop = { hook_event_name: 'Stop' };
  const rows = {
    'on a source file': [edit(source)],
    'on a document that is no spec': [edit('README.md')],
    'after a turn that wrote no spec': [edit(source), stop],
    'after such a turn with shell commands': [command, stop],
  };
  writeFileSync(join(cwd, 'README.md'), '# Shop\n');
  for (const [name, events] of Object.entries(rows)) {
    await compare(
      `\`hook\` ${name}`,
      () => node(cwd, ['--eval', '']).ms,
      () => hookOn(cwd, events),
    );
  }
  rmSync(join(cwd, 'README.md'));
}

const folder = mkdtempSync(join(tmpdir(), 'pre-gauntlet-bench-'));
try {
  const [origin, clone] = [join(folder, 'origin'), join(folder, 'clone')];
  const named = generate(origin, { files: 10_000, references: 200, history: 1 });
  execFileSync('git', ['clone', '--quiet', '--branch', 'work', origin, clone]);
  execFileSync('git', ['branch', '--quiet', 'main', 'origin/main'], { cwd: clone });
  // Git reads every file that is as young as its index, which is so only right after a clone.
  await setTimeout(1500);
  execFileSync('git', ['status'], { cwd: clone });
  printHeader(['What', 'Floor ms', 'Ours ms', 'Ratio']);
  await measureHook(clone, named[0] ?? '');
  await measureServer(clone, named);
} finally {
  rmSync(folder, { recursive: true });
}
