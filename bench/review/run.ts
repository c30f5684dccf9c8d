import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { Command } from 'commander';
import { cloneOf, readReport, type Replay, type Replayed, runOn } from '../corpus/replay.js';
import { readRows, type Row } from '../corpus/rows.js';
import { exportFiles } from './export.js';
import { scoreOf } from './score.js';

const SETS = ['defects', 'plans', 'pull-requests'];

interface Options extends Replay {
  set: string[];
  with?: string;
  prompts?: string;
  answers?: string;
  out?: string;
}

/** Each row has a folder, whose name does not tell a reviewer which set it is of. */
function folderOf(root: string, { repo, head }: Row): string {
  return resolve(root, `${repo.replace('/', '+')}-${head.slice(0, 10)}`);
}

function rowsOf(set: string): Row[] {
  return readRows(SETS.includes(set) ? join(import.meta.dirname, `${set}.jsonl`) : set);
}

async function writePrompt(row: Row, root: string, options: Options): Promise<void> {
  const folder = folderOf(root, row);
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, 'task.md'), await runOn(row, options, ['review', '--prompt']));
  exportFiles(row, cloneOf(row, options.clones), join(folder, 'files'));
}

async function review(row: Row, options: Options): Promise<Replayed> {
  const scratch = mkdtempSync(join(tmpdir(), 'pre-gauntlet-review-'));
  const report = join(scratch, 'report.json');
  const args = ['review', '--report-path', report];
  if (options.with) args.push('--with', options.with);
  if (options.answers) args.push('--findings', join(folderOf(options.answers, row), 'answer.json'));
  try {
    await runOn(row, options, args);
    return readReport(report, row);
  } finally {
    rmSync(scratch, { recursive: true });
  }
}

async function run(clones: string, flags: Omit<Options, 'clones'>): Promise<void> {
  const options = { ...flags, clones };
  const { set: sets, prompts, out } = options;
  if (prompts) {
    for (const row of sets.flatMap(rowsOf)) await writePrompt(row, prompts, options);
    return;
  }
  const all: Replayed[] = [];
  for (const set of sets) {
    const results: Replayed[] = [];
    for (const row of rowsOf(set)) results.push(await review(row, options));
    all.push(...results);
    console.log(`\n${set}`);
    for (const [name, figure] of Object.entries(scoreOf(results))) {
      console.log(`  ${name.padEnd(30)}${figure}`);
    }
  }
  if (out) writeFileSync(out, all.map((result) => `${JSON.stringify(result)}\n`).join(''));
}

await new Command('bench:review')
  .description('Has a model or an agent review real plans, and counts the recorded defects found.')
  .argument('<clones>', 'a folder of clones, each named OWNER+NAME')
  .option('--with <agent>', 'review with this coding agent')
  .option('--config <file>', 'review with the `model` of these settings')
  .option('--prompts <folder>', 'only write task.md and files/ for each row, for any other model')
  .option('--answers <folder>', 'verify the answer.json that was saved beside each task.md')
  .option('--build <folder>', 'the build to measure', 'dist')
  .option('--set <names...>', 'sets, or .jsonl files of rows', SETS)
  .option('--out <file>', 'write every row with its findings, as JSON lines')
  .action(run)
  .parseAsync();
