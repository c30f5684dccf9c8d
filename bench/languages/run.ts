// Takes real commits that add source files as plans on their parents, where every finding is false.
// Then it makes one import or one member wrong at a time, and counts how many of those are caught.
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Command, Option } from 'commander';
import * as z from 'zod/mini';
import { groupBy } from '../../src/core/group.js';
import { gitIn, share } from '../accuracy/clone.js';
import { drawCommits } from './draw.js';
import { LANGUAGE_NAMES, LANGUAGES } from './languages.js';
import { FAULTS } from './plant.js';
import { openTrials, type Outcome } from './trial.js';

const rowSchema = z.object({
  repo: z.string(),
  language: z.enum(LANGUAGE_NAMES),
  commit: z.string(),
});
type Row = z.infer<typeof rowSchema>;

const count = z.pipe(z.coerce.number(), z.int().check(z.gte(1)));
const optionsSchema = z.object({
  set: z.string(),
  language: z.optional(z.enum(LANGUAGE_NAMES)),
  only: z.string(),
  plants: count,
  draw: z.optional(count),
  plans: z.optional(z.string()),
});

const command = new Command('npm run bench:languages --')
  .argument('<clones>', 'a folder with a clone of each repository, named OWNER+NAME')
  .option('--set <file>', 'the rows', join(import.meta.dirname, 'unseen.jsonl'))
  .addOption(new Option('--language <name>', 'only this language').choices(LANGUAGE_NAMES))
  .option('--only <pattern>', 'only the rows whose OWNER/NAME@COMMIT matches', '')
  .option('--plants <count>', 'trials of a wrong import, and of a wrong member, for each row', '3')
  .option('--plans <folder>', 'write the sound plans there')
  .addOption(
    new Option('--draw [count]', 'print this many rows for each clone and language').preset('4'),
  )
  .parse();
const [clones = ''] = command.args;
const options = optionsSchema.parse(command.opts());
const only = new RegExp(options.only);
const languages = options.language ? [options.language] : LANGUAGE_NAMES;

async function draw(each: number): Promise<void> {
  for (const folder of readdirSync(clones).sort()) {
    const repo = folder.replace('+', '/');
    for (const language of only.test(repo) ? languages : []) {
      for (const commit of await drawCommits(
        gitIn(join(clones, folder)),
        LANGUAGES[language],
        each,
      ))
        console.log(JSON.stringify({ repo, language, commit } satisfies Row));
    }
  }
}

function report({ repo, commit }: Row, { plan, falseFindings, faults }: Outcome): void {
  const name = `${repo}@${commit.slice(0, 10)}`;
  for (const { rule, title, location } of falseFindings)
    console.log(`FALSE  ${name} line ${location?.line ?? '-'} ${rule}: ${title}`);
  for (const { fault, name: right, wrong, line, why } of faults.filter((it) => !it.isCaught))
    console.log(`MISSED ${name} ${fault} ${right} as ${wrong} (${why}): ${line.slice(0, 120)}`);
  if (options.plans === undefined) return;
  mkdirSync(options.plans, { recursive: true });
  writeFileSync(join(options.plans, `${commit.slice(0, 10)}.md`), plan);
}

async function measure(): Promise<void> {
  const rows = readFileSync(options.set, 'utf8')
    .trim()
    .split('\n')
    .map((line) => rowSchema.parse(JSON.parse(line)))
    .filter((it) => languages.includes(it.language) && only.test(`${it.repo}@${it.commit}`));
  const outcomes: (Row & Outcome)[] = [];
  for (const [repo, ofRepo] of groupBy(rows, (it) => it.repo)) {
    const trials = openTrials(gitIn(join(clones, repo.replace('/', '+'))));
    for (const row of ofRepo) {
      const outcome = await trials.run(row.commit, LANGUAGES[row.language], options.plants);
      report(row, outcome);
      outcomes.push({ ...row, ...outcome });
    }
    trials.close();
  }
  console.log('\n| Language | Sound plans with a finding | Imports caught | Members caught |');
  console.log('| --- | --- | --- | --- |');
  for (const [language, own] of groupBy(outcomes, (it) => it.language)) {
    const caught = FAULTS.map((fault) => {
      const planted = own.flatMap(({ faults }) => faults.filter((it) => it.fault === fault));
      return share(planted.filter(({ isCaught }) => isCaught).length, planted.length);
    });
    const faulted = own.filter(({ falseFindings }) => falseFindings.length > 0);
    console.log(`| ${[language, share(faulted.length, own.length), ...caught].join(' | ')} |`);
  }
}

await (options.draw === undefined ? measure() : draw(options.draw));
