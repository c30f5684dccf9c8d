import {
  type Baseline,
  type CommandRun,
  commandStatus,
} from '../../collectors/baseline/results.js';
import type { Position } from '../../collectors/position-type.js';
import type { Commit } from '../../core/ports/repository.js';
import { DAY_MS } from '../../core/time.js';
import { counted, shortenedAtWord, shortHash } from '../../core/wording.js';
import { markdownCode, oneLine } from '../../report/escape.js';
import type { Drift } from '../../rules/drift/drift.js';
import type { Exhibit } from './budget.js';

export function positionLines(position: Position, now: Date): string[] {
  const { head, base, ahead, behind, mergeBaseDate, workingTree } = position;
  const baseName = oneLine(base.name);
  const days = Math.max(0, Math.floor((now.getTime() - Date.parse(mergeBaseDate)) / DAY_MS));
  return [
    `- Branch: ${oneLine(head.name)} (${counted(ahead, 'commit')} ahead, ${behind} behind ${baseName})`,
    `- Head: ${head.commit.slice(0, 12)}`,
    `- Last sync with ${baseName}: ${mergeBaseDate.slice(0, 10)} (${counted(days, 'day')} ago)`,
    `- Working tree: ${workingTree?.uncommitted.length ? 'DIRTY' : 'CLEAN'}`,
    ...(behind > 0
      ? [`- WARNING: ${baseName} has ${counted(behind, 'new commit')} since this branch diverged`]
      : []),
  ];
}

function logOf(commits: readonly Commit[]): string {
  return commits
    .map(({ hash, subject }) => `${shortHash(hash)}: ${shortenedAtWord(subject, 100)}`)
    .join('\n');
}

export function historyExhibits({ recentCommits, base }: Position, drift: Drift[]): Exhibit[] {
  const changes = new Map(drift.map((changed) => [changed.path, changed]));
  return [
    { heading: `Recent commits on ${base.name}:`, text: logOf(recentCommits) },
    ...[...changes.values()].map(({ path, commits, diff }) => ({
      heading: `Changed on ${base.name} since the spec was written: ${path}`,
      text: `${logOf(commits.slice(0, 10))}\n\n${diff}`,
    })),
  ];
}

function commandOf({ argv, root }: CommandRun): string {
  return markdownCode(argv.join(' ')) + (root === '.' ? '' : ` in ${markdownCode(root)}`);
}

export function healthLines({ builds, validations, missingSchemas }: Baseline): string[] {
  return [
    ...(builds.length === 0 ? ['- Build Status: SKIP'] : []),
    ...builds.flatMap((build) => [
      `- Build Status: ${commandStatus(build.result)}`,
      `- Command: ${commandOf(build)}`,
      `- Exit Code: ${build.result.exitCode ?? 'none'}`,
      `- Duration: ${build.result.durationMs}ms`,
    ]),
    ...validations.map((run) => {
      const status = run.result.matchedLine === null ? commandStatus(run.result) : 'FAIL';
      return `- Validation ${markdownCode(run.check.name)}: ${status}`;
    }),
    ...missingSchemas.map((path) => `- Missing schema file: ${markdownCode(path)}`),
  ];
}

export function outputExhibits({ builds, validations }: Baseline): Exhibit[] {
  return [...builds, ...validations]
    .filter(({ result }) => result.excerpt.trim() !== '')
    .map((run) => ({
      heading: `Output of ${commandOf(run)} (redacted):`,
      text: run.result.excerpt,
    }));
}
