// Runs the built CLI with a real model over specs with planted conflicts, and counts the catches.
import { spawnSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { resolve } from 'node:path';
import { Command, Option } from 'commander';
import { createRepo, type Repo } from '../../__tests__/support/repo.js';
import { type Report, reportSchema } from '../../src/report/schema.js';
import { type Case, CASES, SHOP } from './cases.js';

interface Options {
  provider: string;
  name: string;
  baseUrl?: string;
  cli: string;
}

function createShop({ provider, name, baseUrl }: Options): Repo {
  const settings = {
    model: { provider, name, base_url: baseUrl },
    schema_files: ['db/schema.sql'],
    doc_type_rules: { prd: { enabled: true } },
  };
  return createRepo({ ...SHOP, '.github/pre-gauntlet.yml': JSON.stringify(settings) });
}

function reviewOf({ path, lines }: Case, shop: Repo, cli: string): Report {
  shop.write({ [path]: `${lines.join('\n\n')}\n` });
  const args = [resolve(cli), '--spec', path, '--format', 'json'];
  const { stdout } = spawnSync(process.execPath, args, { cwd: shop.dir, encoding: 'utf8' });
  shop.write({ [path]: null });
  const report = reportSchema.parse(JSON.parse(stdout));
  const failure =
    report.error ?? report.concerns.find(({ rule }) => rule === 'MODEL_UNAVAILABLE')?.message;
  if (failure) throw new Error(failure);
  return report;
}

function measure(shop: Repo, cli: string): void {
  const total = { caught: 0, other: 0, dropped: 0, tokens: 0 };
  for (const one of CASES) {
    const { concerns, model_usage: usage } = reviewOf(one, shop, cli);
    const found = concerns.filter(({ rule }) => rule === 'MODEL_FINDING');
    const plantedLine = one.planted === undefined ? 0 : 2 * one.planted + 1;
    const hits = found.filter(({ location }) => location?.line === plantedLine);
    const outcomes = plantedLine === 0 ? ['quiet', 'noisy'] : ['missed', 'caught'];
    const isRaised = (plantedLine === 0 ? found : hits).length > 0;
    console.log(`${outcomes[Number(isRaised)]}\t${one.name}`);
    for (const { location, title } of found) console.log(`\t  line ${location?.line}: ${title}`);
    total.caught += Math.min(hits.length, 1);
    total.other += found.length - hits.length;
    total.dropped += usage?.dropped_findings ?? 0;
    total.tokens += (usage?.input_tokens ?? 0) + (usage?.output_tokens ?? 0);
  }
  const planted = CASES.filter((one) => one.planted !== undefined).length;
  console.log(`\nCaught ${total.caught} of ${planted} planted conflicts.`);
  console.log(
    `Findings on other lines: ${total.other}. Dropped: ${total.dropped}. Tokens: ${total.tokens}.`,
  );
}

const options = new Command('npm run bench:review --')
  .addOption(
    new Option('--provider <provider>').choices(['anthropic', 'openai']).makeOptionMandatory(),
  )
  .requiredOption('--name <model>')
  .option('--base-url <address>')
  .option('--cli <path>', 'the bundle to run', 'dist/cli/index.js')
  .showHelpAfterError()
  .parse()
  .opts<Options>();

const shop = createShop(options);
try {
  measure(shop, options.cli);
} catch (error) {
  console.error(String(error));
  process.exitCode = 1;
} finally {
  rmSync(shop.dir, { recursive: true });
}
