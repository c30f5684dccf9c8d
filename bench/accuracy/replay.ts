import { appendFileSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Command } from 'commander';
import { messageOf } from '../../src/domain/errors.js';
import { groupBy } from '../../src/domain/group.js';
import { defaultSettings } from '../../src/settings.js';
import type { Git } from '../../src/integrations/git/run.js';
import { createSpecReader } from '../../src/spec/reader.js';
import { gitIn, inspectCommit, type PullRequest, share } from './clone.js';

interface Replayed {
  specs: number;
  findings: { severity: string; rule: string }[];
}

/** Every commit, on any branch, that adds or edits a spec. Of rebased copies, one counts. */
async function specCommits(git: Git): Promise<PullRequest[]> {
  const reader = createSpecReader(defaultSettings());
  const log = await git([
    ...['log', '--all', '--min-parents=1', '--no-merges', '--format=%x01%H %P %at %s'],
    ...['--no-renames', '--diff-filter=AM', '--name-only', '-z'],
  ]);
  const commits = new Map<string, PullRequest>();
  for (const record of log.toString().split('\x01').slice(1)) {
    const [header = '', ...paths] = record.split(/\0\n?/);
    const [commit = '', parent = '', ...authored] = header.split(' ');
    if (paths.some((path) => reader.isSpec(path)))
      commits.set(authored.join(' '), { commit, parent });
  }
  return [...commits.values()];
}

function spreadEvenly<Item>(items: Item[], limit: number): Item[] {
  const step = Math.max(1, items.length / limit);
  return items.filter((_, index) => Math.floor(index / step) !== Math.floor((index - 1) / step));
}

async function replay(git: Git, repo: string, pullRequest: PullRequest): Promise<Replayed> {
  const { change, concerns } = await inspectCommit(git, pullRequest);
  const findings = concerns.map(({ severity, rule, subject, message, suggestion, location }) => {
    const spec = change.specs.find(({ document }) => document.path === location?.path);
    const text = location && spec?.document.text.split('\n')[location.line - 1];
    return { repo, ...pullRequest, severity, rule, subject, message, suggestion, location, text };
  });
  return { specs: change.specs.length, findings };
}

function printTotals(results: Replayed[]): void {
  const findings = results.flatMap((result) => result.findings);
  const blocked = results.filter((it) =>
    it.findings.some(({ severity }) => severity === 'BLOCKER'),
  );
  console.log(`\nSpecs checked    ${results.reduce((sum, { specs }) => sum + specs, 0)}`);
  console.log(`Commits blocked  ${share(blocked.length, results.length)}`);
  const kinds = groupBy(findings, ({ severity, rule }) => `${severity} ${rule}`);
  for (const kind of [...kinds.keys()].sort()) console.log(`${kind}: ${kinds.get(kind)?.length}`);
}

await new Command('bench:replay')
  .description('Checks each commit that adds or edits a spec as a pull request, with no settings.')
  .argument('<clones>', 'a folder of clones')
  .option('--limit <commits>', 'at most this many a repository, evenly spread', Number, Infinity)
  .option('--out <file>', 'write every finding there, as JSON lines')
  .action(async (clones: string, { limit, out }: { limit: number; out?: string }) => {
    const results: Replayed[] = [];
    if (out !== undefined) writeFileSync(out, '');
    for (const repo of readdirSync(clones)) {
      const git = gitIn(join(clones, repo));
      const commits = spreadEvenly(await specCommits(git), limit);
      console.log(`${repo}: ${commits.length} commits`);
      for (const commit of commits) {
        // A partial clone lacks some objects, which must not cost the whole run.
        const result = await replay(git, repo, commit).catch((error: unknown) => {
          console.log(`  left out ${commit.commit}: ${messageOf(error).trim()}`);
        });
        if (!result) continue;
        results.push(result);
        const lines = result.findings.map((finding) => `${JSON.stringify(finding)}\n`);
        if (out !== undefined) appendFileSync(out, lines.join(''));
      }
    }
    printTotals(results);
  })
  .parseAsync();
