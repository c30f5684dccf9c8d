import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { bundlePath } from '../../__tests__/support/bundle.js';
import { commit, importCommits } from './generate.js';

const SIZES = [200, 2000];
const TURNS = 3;
const MAX_RATIO = 10;

interface Growth {
  name: string;
  commits: (size: number) => string[];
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
];

/** The best of a few runs, in milliseconds. */
function measure({ commits, raises }: Growth, size: number): number {
  const cwd = mkdtempSync(join(tmpdir(), 'pre-gauntlet-bench-'));
  try {
    importCommits(cwd, commits(size));
    const check = [bundlePath('cli'), '--base', 'main', '--head', 'work', '--format', 'json'];
    const times = numbers(TURNS).map(() => {
      const started = performance.now();
      const run = spawnSync(process.execPath, check, {
        cwd,
        encoding: 'utf8',
        maxBuffer: Infinity,
      });
      const ms = performance.now() - started;
      const rule = /"rule": ?"(SPEC_INVALIDATED|FILE_MISSING)"/.exec(run.stdout)?.[1] ?? null;
      if (rule !== raises || JSON.parse(run.stdout).error)
        throw new Error(run.stdout.slice(0, 500));
      return ms;
    });
    return Math.round(Math.min(...times));
  } finally {
    rmSync(cwd, { recursive: true });
  }
}

console.log(`| What grows | ${SIZES.map((size) => `${size}, ms`).join(' | ')} | Ratio |`);
console.log('| --- | ---: | ---: | ---: |');
for (const growth of GROWTHS) {
  const [small = NaN, large = NaN] = SIZES.map((size) => measure(growth, size));
  console.log(`| ${growth.name} | ${small} | ${large} | ${(large / small).toFixed(1)} |`);
  if (large / small > MAX_RATIO) process.exitCode = 1;
}
