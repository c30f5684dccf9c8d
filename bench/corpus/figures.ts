import { isBlocker, type ReportedConcern } from '../../src/core/concern.js';
import { groupBy } from '../../src/core/group.js';
import { share } from '../accuracy/clone.js';
import type { Replayed } from './replay.js';
import type { Judged, Row } from './rows.js';

/** How far from a defect's line a concern may stand and still point at it. */
const NEAR_LINES = 3;

/** The age of a replayed commit says nothing about its spec. */
export function reported({ concerns }: Replayed): ReportedConcern[] {
  return concerns.filter(({ rule }) => !rule.startsWith('GIT_STALE'));
}

/** Warnings and blockers. */
export function raised(result: Replayed): ReportedConcern[] {
  return reported(result).filter(({ severity }) => severity !== 'INFO');
}

function shareOf<Item>(items: Item[], test: (item: Item) => boolean): string {
  return share(items.filter(test).length, items.length);
}

function isBlocked(result: Replayed): boolean {
  return raised(result).some(isBlocker);
}

function matches(concern: ReportedConcern, judged: Judged): boolean {
  return (
    concern.rule === judged.rule &&
    concern.location?.path === judged.spec &&
    concern.subject === judged.subject
  );
}

function pullRequestFigures(results: Replayed[]): Record<string, string> {
  const noise = results.filter(({ row }) => row.verdict === 'noise');
  return {
    'Blocked needlessly': shareOf(results, (it) => isBlocked(it) && it.row.verdict !== 'stop'),
    'Blocked, of those judged noise': shareOf(noise, isBlocked),
  };
}

function stillRaised(results: Replayed[], ...verdicts: Judged['verdict'][]): string {
  return shareOf(
    results.flatMap((result) =>
      result.row.judged
        .filter(({ verdict }) => verdicts.includes(verdict))
        .map((judged) => raised(result).some((concern) => matches(concern, judged))),
    ),
    Boolean,
  );
}

function warningFigures(results: Replayed[]): Record<string, string> {
  return {
    ...pullRequestFigures(results),
    'Judged worth acting on, still raised': stillRaised(results, 'worth'),
    'Judged false or useless, still raised': stillRaised(results, 'false', 'useless'),
  };
}

function commitFigures(results: Replayed[]): Record<string, string> {
  // Every blocker of the labelled run was judged, so one with no verdict is new and counts too.
  const isFalseBlock = (result: Replayed, concern: ReportedConcern): boolean =>
    isBlocker(concern) &&
    !result.row.judged.some((it) => matches(concern, it) && /true|arguable/.test(it.verdict));
  return {
    'Blocked falsely': shareOf(results, (it) => raised(it).some((one) => isFalseBlock(it, one))),
    'Judged true, still raised': stillRaised(results, 'true'),
    'Judged false or useless, still raised': stillRaised(results, 'false', 'useless'),
  };
}

/** A concern in the spec names the wrong thing, or stands on its line and names its last word. */
export function pointsAtDefect({ spec, needle, lines }: Row, concerns: ReportedConcern[]): boolean {
  const lastWord = needle.match(/[A-Za-z_]\w*/g)?.at(-1) ?? needle;
  return concerns.some(({ location, subject, title, message }) => {
    if (!location || location.path !== spec) return false;
    const isNear = lines.some((line) => Math.abs(line - location.line) <= NEAR_LINES);
    return (
      `${subject} ${title}`.includes(needle) || (isNear && `${title} ${message}`.includes(lastWord))
    );
  });
}

export function listsForgottenFile({ row, specs }: Replayed): boolean {
  return specs.some(({ related }) => related.slice(0, 5).some(({ path }) => path === row.needle));
}

function defectFigures(results: Replayed[]): Record<string, string> {
  const groups = groupBy(results, ({ row }) => row.group === 'forgotten');
  const pointedAt = (concernsOf: typeof raised): string =>
    shareOf(groups.get(false) ?? [], (it) => pointsAtDefect(it.row, concernsOf(it)));
  return {
    'A concern or note points at the defect': pointedAt(reported),
    'A warning or blocker does': pointedAt(raised),
    'The forgotten file is in the first five': shareOf(groups.get(true) ?? [], listsForgottenFile),
  };
}

const FIGURES: Partial<Record<string, typeof commitFigures>> = {
  'pull-requests': pullRequestFigures,
  commits: commitFigures,
  warnings: warningFigures,
  defects: defectFigures,
};

export function figuresOf(set: string, results: Replayed[]): Record<string, string> {
  const kinds = groupBy(results.flatMap(raised), ({ severity, rule }) => `${severity} ${rule}`);
  return {
    Errors: shareOf(results, ({ error }) => error !== null),
    Blocked: shareOf(results, isBlocked),
    ...FIGURES[set]?.(results),
    ...Object.fromEntries([...kinds].map(([kind, all]) => [kind, String(all.length)]).sort()),
  };
}
