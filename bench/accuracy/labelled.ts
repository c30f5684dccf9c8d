import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Command } from 'commander';
import * as z from 'zod/mini';
import { gitIn, inspectCommit, share } from './clone.js';
import { modifiedFiles, plantFaults, type Planted, PLANTINGS } from './planted.js';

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
  const clone = join(clones, label.repo.replace('/', '+'));
  const { change, concerns } = await inspectCommit(gitIn(clone), label);
  const [spec] = change.specs;
  if (!spec) throw new Error(`${label.spec} could not be read in ${label.repo}.`);
  const resolved = new Set(spec.references.flatMap(({ path }) => path ?? []));
  const raised = (wanted: string): string[] =>
    concerns.filter(({ severity }) => severity === wanted).map((it) => `${it.rule} ${it.subject}`);

  const touched = new Set(change.position.branchChanges.map(({ path }) => path));
  const untouched = label.existing.filter((path) => !touched.has(path));
  const planted = await plantFaults(clone, label, modifiedFiles(spec.document.text, untouched));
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
  const uncaught = planted
    .filter(({ severity }) => severity === null)
    .map(({ path, planting }) => `${path}, removed ${planting}`);
  console.log(`${label.repo} ${label.spec}: ${warnings.length} warnings`);
  for (const [kind, items] of Object.entries({ missed, wrong, blockers, warnings, uncaught })) {
    for (const item of items) console.log(`  ${kind}: ${item}`);
  }
}

function printTotals(scores: Score[]): void {
  const total = (kind: keyof Score): number => scores.reduce((sum, it) => sum + it[kind].length, 0);
  console.log(`
Recall                 ${share(total('found'), total('found') + total('missed'))}
Precision              ${share(total('found'), total('found') + total('wrong'))}
False blocks           ${total('blockers')} in ${scores.length} specs
Warnings a spec        ${(total('warnings') / scores.length).toFixed(2)}`);
  for (const planting of PLANTINGS) {
    const faults = scores
      .flatMap(({ planted }) => planted)
      .filter((it) => it.planting === planting);
    const caught = faults.filter(({ severity }) => severity !== null);
    const blocked = caught.filter(({ severity }) => severity === 'BLOCKER');
    console.log(
      `Caught, removed ${planting}: ${share(caught.length, faults.length)}, ${blocked.length} as blockers`,
    );
  }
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
