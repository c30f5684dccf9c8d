import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Command } from 'commander';
import { z } from 'zod';
import { openRepository } from '../../src/integrations/git/repository.js';
import { gitIn, inspectCommit, share } from './clone.js';
import { modifiedFiles, plant, type Planted } from './planted.js';

const labelSchema = z.object({
  repo: z.string(),
  commit: z.string(),
  parent: z.string(),
  spec: z.string(),
  existing: z.array(z.string()),
  ambiguous: z.array(z.string()),
});
type Label = z.infer<typeof labelSchema>;

interface Score {
  found: string[];
  missed: string[];
  wrong: string[];
  blockers: string[];
  warnings: string[];
  planted: Planted[];
}

async function score(label: Label, clones: string): Promise<Score> {
  const repository = openRepository(gitIn(join(clones, label.repo.replace('/', '+'))));
  const { change, concerns } = await inspectCommit(repository, label);
  const [spec] = change.specs;
  if (!spec) throw new Error(`${label.spec} could not be read in ${label.repo}.`);
  const resolved = new Set(spec.references.flatMap(({ path }) => path ?? []));
  const raised = (wanted: string): string[] =>
    concerns.filter(({ severity }) => severity === wanted).map((it) => `${it.rule} ${it.subject}`);

  const touched = new Set(change.position.branchChanges.map(({ path }) => path));
  const untouched = label.existing.filter((path) => !touched.has(path));
  const planted: Planted[] = [];
  for (const path of modifiedFiles(spec.document.text, untouched)) {
    planted.push(await plant(repository, label, path));
  }
  return {
    found: label.existing.filter((path) => resolved.has(path)),
    missed: label.existing.filter((path) => !resolved.has(path)),
    wrong: [...resolved].filter((path) => ![...label.existing, ...label.ambiguous].includes(path)),
    blockers: raised('BLOCKER'),
    warnings: raised('WARN'),
    planted,
  };
}

function printDetails(label: Label, { missed, wrong, blockers, warnings, planted }: Score): void {
  const uncaught = planted.filter(({ severity }) => severity === null).map(({ path }) => path);
  console.log(`${label.repo} ${label.spec}: ${warnings.length} warnings`);
  for (const [kind, items] of Object.entries({ missed, wrong, blockers, warnings, uncaught })) {
    for (const item of items) console.log(`  ${kind}: ${item}`);
  }
}

function printTotals(scores: Score[]): void {
  const total = (kind: keyof Score): number => scores.reduce((sum, it) => sum + it[kind].length, 0);
  const severities = scores.flatMap(({ planted }) => planted.map(({ severity }) => severity));
  const blocked = severities.filter((severity) => severity === 'BLOCKER').length;
  console.log(`
Recall                 ${share(total('found'), total('found') + total('missed'))}
Precision              ${share(total('found'), total('found') + total('wrong'))}
False blocks           ${total('blockers')} in ${scores.length} specs
Warnings a spec        ${(total('warnings') / scores.length).toFixed(2)}
Planted faults caught  ${share(severities.filter(Boolean).length, severities.length)}, ${blocked} as blockers`);
}

await new Command('bench:accuracy')
  .description('Scores the reader against labelled real specs.')
  .argument('<clones>', 'a folder of clones, each named OWNER+NAME')
  .option('--labels <file>', 'one labelled spec a line', join(import.meta.dirname, 'labels.jsonl'))
  .action(async (clones: string, { labels }: { labels: string }) => {
    const scores: Score[] = [];
    for (const line of readFileSync(labels, 'utf8').trim().split('\n')) {
      const label = labelSchema.parse(JSON.parse(line));
      const result = await score(label, clones);
      printDetails(label, result);
      scores.push(result);
    }
    printTotals(scores);
  })
  .parseAsync();
