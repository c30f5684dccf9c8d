import { spawnSync } from 'node:child_process';
import { join } from 'node:path';

export const FLOOR = join(import.meta.dirname, 'floor.js');

/** Nothing else is passed on: some variables slow Node's start, which would flatter a ratio. */
export const ENV = { PATH: process.env.PATH };

export interface Timed {
  stdout: string;
  stderr: string;
  ms: number;
}

export function node(cwd: string, args: string[], env = {}, input = ''): Timed {
  const started = performance.now();
  const { stdout, stderr } = spawnSync(process.execPath, args, {
    ...{ cwd, input, env: { ...ENV, ...env } },
    ...{ encoding: 'utf8', maxBuffer: Infinity },
  });
  return { stdout, stderr, ms: performance.now() - started };
}

export function withMemory(
  cwd: string,
  args: string[],
  env = {},
): Timed & { megabytes: number; cpuMs: number } {
  const run = node(cwd, ['--require', join(import.meta.dirname, 'peak-memory.cjs'), ...args], env);
  const [, peak, cpu] = /peak (\d+) cpu (\d+)/.exec(run.stderr) ?? [];
  return { ...run, megabytes: Math.round(Number(peak) / 1024), cpuMs: Number(cpu) / 1000 };
}

export function median(values: number[]): number {
  return values.toSorted((one, other) => one - other)[Math.floor(values.length / 2)] ?? NaN;
}

export function printRow(cells: (string | number)[]): void {
  console.log(`| ${cells.join(' | ')} |`);
}

export function printHeader(columns: string[]): void {
  printRow(columns);
  printRow(columns.map(() => '---:'));
}
