import { join, resolve } from 'node:path';
import { Command } from 'commander';
import { nameOf, readRows, type Row } from '../corpus/rows.js';
import { median, printHeader, printRow, withMemory } from './measure.js';

function run(clones: string, { build, against }: { build: string; against: string }): void {
  const check = (folder: string, row: Row): ReturnType<typeof withMemory> => {
    const { repo, base, head, spec = '' } = row;
    const result = withMemory(join(clones, repo.replace('/', '+')), [
      ...[resolve(folder, 'cli/index.js'), '--format', 'json'],
      ...['--base', base, '--head', head, '--spec', spec, '--doc-type', 'tech'],
    ]);
    if (JSON.parse(result.stdout).error) throw new Error(`${nameOf(row)}: ${result.stderr}`);
    return result;
  };
  const plans = new Map(readRows('defects').map((row) => [`${nameOf(row)} ${row.spec}`, row]));
  const results = [...plans.values()].map((row) => ({
    before: check(against, row),
    now: check(build, row),
  }));
  printHeader(['Build', 'Median ms', 'Slowest ms', 'Highest peak MB']);
  for (const [name, side] of [[against, 'before'] as const, [build, 'now'] as const]) {
    const times = results.map((it) => Math.round(it[side].ms));
    const megabytes = Math.max(...results.map((it) => it[side].megabytes));
    printRow([name, median(times), Math.max(...times), megabytes]);
  }
  const ratio = median(results.map(({ before, now }) => now.ms / before.ms));
  console.log(`\nMedian ratio over ${results.length} plans: ${ratio.toFixed(2)}`);
}

new Command('bench:plans')
  .description("Times two builds, in turns, on each plan of the corpus's defects.")
  .argument('<clones>', 'a folder of clones, each named OWNER+NAME')
  .option('--build <folder>', 'the build to measure', 'dist')
  .requiredOption('--against <folder>', 'the build to compare with')
  .action(run)
  .parse();
