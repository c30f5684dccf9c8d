import type { Severity } from '../core/concern.js';
import { groupBy } from '../core/group.js';
import type { Finding } from '../rules/rule.js';
import { listed } from '../rules/wording.js';
import type { Grade } from './grade.js';

export interface Graded {
  finding: Finding;
  grade: Grade & { severity: Severity };
}

/** Blockers stay apart, since each needs its own decision. */
function keyOf(graded: Graded): unknown {
  const { finding, grade } = graded;
  const isApart = finding.group === undefined || grade.severity === 'BLOCKER' || grade.isMarked;
  return isApart ? graded : JSON.stringify([finding.spec, finding.group, grade.severity]);
}

/** Findings of one group and severity, the first of which stands for the others. */
export function groupsOf(all: readonly Graded[]): { first: Graded; others: Finding[] }[] {
  return [...groupBy(all, keyOf).values()].flatMap(([first, ...others]) =>
    first ? { first, others: others.map(({ finding }) => finding) } : [],
  );
}

/** A decision on any of the others passes to it. */
export function standingFor(first: Finding, others: readonly Finding[]): Finding {
  const subjects = new Set(others.map(({ subject }) => subject));
  subjects.delete(first.subject);
  const aliases = others.map(({ subject, fingerprint }) => ({ subject, fingerprint }));
  return {
    ...first,
    ...(subjects.size > 0 && {
      title: `${first.title}, and ${subjects.size} more like it`,
      message: `${first.message} The same goes for ${listed([...subjects])}.`,
    }),
    aliases: [...(first.aliases ?? []), ...aliases],
  };
}
