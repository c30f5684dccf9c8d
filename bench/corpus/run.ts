import { writeFileSync } from 'node:fs';
import { Command, Option } from 'commander';
import { differences } from './difference.js';
import { figuresOf } from './figures.js';
import { replay, type Replayed } from './replay.js';
import { nameOf, readRows, SETS } from './rows.js';
import { writeSnapshot } from './snapshot.js';

interface Options {
  build: string;
  against?: string;
  config?: string;
  set: readonly string[];
  only: string;
  out?: string;
  snapshot?: boolean;
}

async function run(clones: string, options: Options): Promise<void> {
  const { build, against, config, only, out } = options;
  const all: Replayed[] = [];
  for (const set of options.set) {
    const rows = readRows(set).filter((row) => new RegExp(only).test(nameOf(row)));
    const results = await replay(rows, { clones, build, config });
    all.push(...results);
    if (options.snapshot) writeSnapshot(set, results);
    console.log(`\n${set}`);
    for (const [name, figure] of Object.entries(figuresOf(set, results))) {
      console.log(`  ${name.padEnd(44)}${figure}`);
    }
    if (against === undefined) continue;
    const earlier = await replay(rows, { clones, build: against });
    const lines = earlier.flatMap((before, index) => differences(before, results[index] ?? before));
    console.log([`  Differences from ${against}: ${lines.length}`, ...lines].join('\n    '));
  }
  if (out) writeFileSync(out, all.map((result) => `${JSON.stringify(result)}\n`).join(''));
}

await new Command('bench:corpus')
  .description('Replays real pull requests, commits and defects on the built CLI.')
  .argument('<clones>', 'a folder of clones, each named OWNER+NAME')
  .option('--build <folder>', 'the build to measure', 'dist')
  .option('--against <folder>', 'list the findings and ids that differ from this build')
  .option('--config <file>', 'the settings for the measured build')
  .option('--set <names...>', 'sets, or .jsonl files of rows', SETS)
  .option('--only <pattern>', 'only rows whose OWNER/NAME@COMMIT matches', '')
  .option('--out <file>', 'write every row with its findings, as JSON lines')
  .addOption(new Option('--snapshot', 'write bench/corpus/findings/').conflicts(['only', 'config']))
  .action(run)
  .parseAsync();
