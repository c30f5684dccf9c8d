import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { cpus, tmpdir } from 'node:os';
import { join } from 'node:path';
import { bundlePath } from '../../__tests__/support/bundle.js';
import { generate, type Shape } from './generate.js';
import { FLOOR, median, node, printHeader, printRow, withMemory } from './measure.js';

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

/** One untimed run, which also proves that the check finds what was planted. */
function observe(
  directory: string,
  { references }: Shape,
): { megabytes: number; processes: number } {
  const trace = join(directory, 'trace');
  const { stdout, stderr, megabytes } = withMemory(directory, CHECK, { GIT_TRACE: trace });
  const blockers = JSON.parse(stdout).alignment_issues.length;
  if (blockers !== references * 0.15) throw new Error(`Found ${blockers} blockers. ${stderr}`);
  return {
    megabytes,
    processes: readFileSync(trace, 'utf8').split('built-in: git').length - 1,
  };
}

function measure(shape: Shape): (string | number)[] {
  const directory = mkdtempSync(join(tmpdir(), 'pre-gauntlet-bench-'));
  try {
    const floor = [FLOOR, ...generate(directory, shape)];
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

console.log(`Node ${process.version}, ${cpus().length} cores, median of ${TURNS} turns\n`);
printHeader(COLUMNS);
for (const shape of SHAPES) printRow(measure(shape));
