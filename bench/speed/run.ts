import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { cpus, tmpdir } from 'node:os';
import { join } from 'node:path';
import { bundlePath } from '../../__tests__/support/bundle.js';
import { generate, type Shape } from './generate.js';

const TURNS = 31;
const CHECK = [bundlePath('cli'), '--base', 'main', '--head', 'work', '--format', 'json'];
const SHAPES: Shape[] = [
  { files: 10_000, references: 200, history: 1 },
  { files: 100_000, references: 200, history: 1 },
  { files: 10_000, references: 200, history: 1, hasYaml: true },
  { files: 10_000, references: 20, history: 1 },
  { files: 10_000, references: 2000, history: 1 },
  { files: 10_000, references: 200, history: 5000 },
  { files: 10_000, references: 200, history: 50_000 },
];

function node(cwd: string, args: string[], env = {}) {
  const started = performance.now();
  const options = {
    cwd,
    // Nothing else is passed on: some variables slow Node's start, which would flatter the ratio.
    env: { PATH: process.env.PATH, ...env },
    encoding: 'utf8',
    maxBuffer: Infinity,
  } as const;
  return { ...spawnSync(process.execPath, args, options), ms: performance.now() - started };
}

function median(values: number[]): number {
  return values.toSorted((one, other) => one - other)[Math.floor(values.length / 2)] ?? NaN;
}

/** One untimed run, which also proves that the check finds what was planted. */
function observe(
  directory: string,
  { references }: Shape,
): { megabytes: number; processes: number } {
  const trace = join(directory, 'trace');
  const probe = ['--require', join(import.meta.dirname, 'peak-memory.cjs')];
  const { stdout, stderr } = node(directory, [...probe, ...CHECK], { GIT_TRACE: trace });
  const blockers = JSON.parse(stdout).alignment_issues.length;
  if (blockers !== references * 0.15) throw new Error(`Found ${blockers} blockers. ${stderr}`);
  return {
    megabytes: Math.round(Number(/peak (\d+)/.exec(stderr)?.[1]) / 1024),
    processes: readFileSync(trace, 'utf8').split('built-in: git').length - 1,
  };
}

function measure(shape: Shape): (string | number)[] {
  const directory = mkdtempSync(join(tmpdir(), 'pre-gauntlet-bench-'));
  try {
    const floor = [join(import.meta.dirname, 'floor.js'), ...generate(directory, shape)];
    const { megabytes, processes } = observe(directory, shape);
    const turns = Array.from(
      { length: TURNS },
      () => [node(directory, floor).ms, node(directory, CHECK).ms] as const,
    );
    const times = [0, 1].map((side) => Math.round(median(turns.map((turn) => turn[side] ?? NaN))));
    const ratio = median(turns.map(([least, check]) => check / least)).toFixed(2);
    return [
      shape.files,
      shape.references,
      shape.history + 50,
      shape.hasYaml ? 'yes' : 'no',
      ...times,
      ratio,
      megabytes,
      processes,
    ];
  } finally {
    rmSync(directory, { recursive: true });
  }
}

const COLUMNS = [
  'Files',
  'References',
  'Commits',
  'YAML',
  'Floor ms',
  'CLI ms',
  'Ratio',
  'Peak MB',
  'Git processes',
];
const row = (cells: (string | number)[]): void => console.log(`| ${cells.join(' | ')} |`);

console.log(`Node ${process.version}, ${cpus().length} cores, median of ${TURNS} turns\n`);
row(COLUMNS);
row(COLUMNS.map(() => '---:'));
for (const shape of SHAPES) row(measure(shape));
