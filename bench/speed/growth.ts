import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { bundlePath } from '../../__tests__/support/bundle.js';
import { barrels, blocksForOneFile, chainOfCalls, type CodePlan } from './code-plans.js';
import { commit, importCommits } from './generate.js';
import { printHeader, printRow, withMemory } from './measure.js';

const CHECK = ['--base', 'main', '--head', 'work'];
const TURNS = 3;
const MAX_RATIO = 10;
const MAX_MEGABYTES = 300;

interface Growth {
  name: string;
  commits: (size: number) => string[];
  /** The smaller size; by default 200. */
  few?: number;
  args?: string[];
  /** What the check must raise, which proves that it did the work. */
  raises: string | null;
}

function numbers(size: number): number[] {
  return Array.from({ length: size }, (_, number) => number);
}

/** Each spec came in a commit of its own. The branch deletes `src/cart.ts`. */
function mergedSpecs(named: string): Growth['commits'] {
  return (size) => [
    commit('main', 0, [
      ['src/cart.ts', 'a'],
      ['lib/cart.ts', 'b'],
    ]),
    ...numbers(size).map((number) =>
      commit('main', number + 1, [[`docs/plans/plan-${number}.md`, `- [ ] Modify \`${named}\`\n`]]),
    ),
    commit('work', size + 1, [], 'from refs/heads/main\nD src/cart.ts\n'),
  ];
}

function missingNames(size: number): string[] {
  const files = numbers(size).map((number): [string, string] => [`src/handler${number}.ts`, '']);
  const spec = numbers(size).map((number) => `- [ ] Modify \`src/manager${number}.ts\`\n`);
  return [
    commit('main', 0, files),
    commit('work', 1, [['docs/plans/change.md', spec.join('')]], 'from refs/heads/main\n'),
  ];
}

/** Each spec is unfinished and names five files. One of them is missing in every tenth spec. */
function waitingSpecs(size: number): string[] {
  const pathOf = (number: number): string => `src/area${number % 40}/part${number}.ts`;
  const files = numbers(size * 5).filter((number) => number % 50 > 0);
  return [
    commit(
      'main',
      0,
      files.map((number) => [pathOf(number), `export const n${number} = 1;\n`]),
    ),
    ...numbers(size).map((number) => {
      const tasks = numbers(5).map((it) => `- [ ] Modify \`${pathOf(number * 5 + it)}\`\n`);
      return commit('main', number + 1, [[`docs/plans/plan-${number}.md`, tasks.join('')]]);
    }),
  ];
}

function ofCode(name: string, few: number, planOf: (size: number) => CodePlan): Growth {
  const commits: Growth['commits'] = (size) => {
    const { files, plan } = planOf(size);
    return [
      commit('main', 0, Object.entries(files)),
      commit('work', 1, [['docs/plans/change.md', plan]], 'from refs/heads/main\n'),
    ];
  };
  return { name, few, commits, raises: 'IMPORT_MISSING' };
}

const GROWTHS: Growth[] = [
  {
    name: 'Merged specs that name a deleted file',
    commits: mergedSpecs('src/cart.ts'),
    raises: 'SPEC_INVALIDATED',
  },
  {
    name: 'Merged specs that name its namesake',
    commits: mergedSpecs('lib/cart.ts'),
    raises: null,
  },
  {
    name: 'Missing names, and files in their folder',
    commits: missingNames,
    raises: 'FILE_MISSING',
  },
  {
    name: 'Specs in an audit',
    commits: waitingSpecs,
    args: ['audit', '--head', 'main'],
    raises: 'FILE_MISSING',
  },
  ofCode('Barrels that each `export *` ten others', 100, barrels.ts),
  ofCode('The same in Python', 100, barrels.py),
  ofCode('The same in Rust', 100, barrels.rs),
  ofCode('Code blocks for one file', 500, blocksForOneFile),
  ofCode('Calls in one chain', 5000, chainOfCalls),
];

/** The fastest of a few runs. */
function measure(
  { commits, args = CHECK, raises }: Growth,
  size: number,
): { ms: number; cpuMs: number; megabytes: number } {
  const cwd = mkdtempSync(join(tmpdir(), 'pre-gauntlet-bench-'));
  try {
    importCommits(cwd, commits(size));
    const runs = numbers(TURNS).map(() => {
      const run = withMemory(cwd, [bundlePath('cli'), ...args, '--format', 'json']);
      const rule =
        /"rule": ?"(SPEC_INVALIDATED|FILE_MISSING|IMPORT_MISSING)"/.exec(run.stdout)?.[1] ?? null;
      if (rule !== raises || JSON.parse(run.stdout).error)
        throw new Error(run.stdout.slice(0, 500));
      return run;
    });
    return runs.reduce((best, run) => (run.ms < best.ms ? run : best));
  } finally {
    rmSync(cwd, { recursive: true });
  }
}

const [only = ''] = process.argv.slice(2);
printHeader(['What grows', 'From', 'ms', 'Tenfold, ms', 'Ratio', 'Ratio of CPU time', 'Peak MB']);
for (const growth of GROWTHS.filter(({ name }) => new RegExp(only).test(name))) {
  const size = growth.few ?? 200;
  const [few, many] = [measure(growth, size), measure(growth, size * 10)];
  const ratio = many.ms / few.ms;
  printRow([
    ...[growth.name, size, Math.round(few.ms), Math.round(many.ms)],
    ...[ratio.toFixed(1), (many.cpuMs / few.cpuMs).toFixed(1)],
    `${few.megabytes}, ${many.megabytes}`,
  ]);
  if (ratio > MAX_RATIO || few.megabytes > MAX_MEGABYTES) process.exitCode = 1;
}
