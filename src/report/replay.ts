import { isBlocker, type ReportedConcern } from '../core/concern.js';
import { oneLine } from '../core/escape.js';
import { groupBy } from '../core/group.js';
import { counted, shortHash } from '../core/wording.js';
import { isMarked, type MergedWork, type PastMerges } from '../engine/merged-work.js';
import { emptyReport } from './build.js';
import { renderConcerns, type TextStyle } from './text.js';

export interface ReplayedWork extends MergedWork {
  specs: string[];
  /** Blockers, and the warnings that a pull request would show. */
  concerns: ReportedConcern[];
  error: string | null;
}

export interface Replay extends Omit<PastMerges, 'work'> {
  branch: string;
  isShallow: boolean;
  /** Newest first. */
  results: ReplayedWork[];
}

interface RuleCount {
  rule: string;
  blocked: number;
  warned: number;
}

function isBlocked({ concerns }: ReplayedWork): boolean {
  return concerns.some(isBlocker);
}

/** Counts pull requests, not findings. */
function byRule({ results }: Replay): RuleCount[] {
  const hits = results.flatMap(({ concerns }) => [...groupBy(concerns, ({ rule }) => rule)]);
  return [...groupBy(hits, ([rule]) => rule)]
    .map(([rule, all]) => {
      const blocked = all.filter(([, concerns]) => concerns.some(isBlocker)).length;
      return { rule, blocked, warned: all.length - blocked };
    })
    .sort((one, other) => other.blocked - one.blocked || other.warned - one.warned);
}

function countsOf({
  results,
}: Replay): Record<'replayed' | 'with_specs' | 'blocked' | 'failed', number> {
  return {
    replayed: results.length,
    with_specs: results.filter(({ specs }) => specs.length > 0).length,
    blocked: results.filter(isBlocked).length,
    failed: results.filter(({ error }) => error !== null).length,
  };
}

export function replayJson(replay: Replay): object {
  return {
    schema_version: 1,
    base_branch: replay.branch,
    unit: replay.unit,
    shallow: replay.isShallow,
    counts: { ...countsOf(replay), left_out: replay.leftOut },
    rules: byRule(replay),
    pull_requests: replay.results.map((result) => {
      const { number, title, commit, base, head, hasBranch, specs, concerns, error } = result;
      return {
        ...{ number, title, commit: commit.hash, merged_at: commit.date, base, head },
        ...{ has_branch: hasBranch, blocked: isBlocked(result), error, specs, concerns },
      };
    }),
  };
}

function label({ number, title, commit }: ReplayedWork): string {
  const name = number === null ? shortHash(commit.hash) : `#${number}`;
  return oneLine(
    `${name} ${title.replace(` (#${String(number)})`, '')} (${commit.date.slice(0, 10)})`,
  );
}

function section(result: ReplayedWork, style: TextStyle): string {
  const again = `pre-gauntlet --base ${shortHash(result.base)} --head ${shortHash(result.head)}`;
  const report = { ...emptyReport(), concerns: result.concerns };
  return [
    `${style.paint('bold', label(result))}\n${style.paint('dim', again)}`,
    ...renderConcerns(report, style).map((text) => text.replace(/^/gm, '  ')),
  ].join('\n\n');
}

function ruleTable(replay: Replay): string[] {
  const rows = byRule(replay).map(
    ({ rule, blocked, warned }) =>
      `${String(blocked).padStart(7)}  ${String(warned).padStart(6)}  ${rule}`,
  );
  return rows.length > 0 ? [['Blocked  Warned  Rule', ...rows].join('\n')] : [];
}

function summary(replay: Replay): string {
  const { results, unit, branch, isShallow, leftOut } = replay;
  const { replayed, with_specs, blocked, failed } = countsOf(replay);
  const marked = results.filter(({ commit }) => isMarked(commit));
  const unmarked = results.length - marked.length;
  const squashed = marked.filter(({ hasBranch, specs }) => !hasBranch && specs.length > 0).length;
  const lines = [
    `The check would have blocked ${blocked} of the last ${counted(replayed, unit)} on ${oneLine(branch)}; ${with_specs} had a spec. No command was run.`,
    failed > 0 && `${failed} could not be checked.`,
    unit === 'commit' && 'History shows no merged pull request, so each commit stood for one.',
    unit !== 'commit' &&
      unmarked > 0 &&
      `${counted(unmarked, 'commit')} with a spec came by a rebase merge or a direct push. Each stood for a pull request, and shows no drift.`,
    leftOut > 0 && `Left out ${counted(leftOut, 'rebased or pushed commit')} without a spec.`,
    squashed > 0 &&
      `Drift cannot be seen in the ${squashed} squashed with a spec. To see it, run \`git fetch origin '+refs/pull/*/head:refs/pull/*/head'\`.`,
    isShallow && 'This clone is shallow. For more history, run `git fetch --unshallow`.',
  ];
  return lines.filter(Boolean).join('\n');
}

export function replayText(replay: Replay, style: TextStyle): string {
  const { results } = replay;
  return [
    ...results.filter(({ concerns }) => concerns.length > 0).map((it) => section(it, style)),
    ...results.flatMap((it) =>
      it.error === null ? [] : `${label(it)}\n  Not checked: ${oneLine(it.error)}`,
    ),
    ...ruleTable(replay),
    summary(replay),
  ].join('\n\n');
}
