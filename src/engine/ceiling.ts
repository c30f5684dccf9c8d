import { SEVERITIES, type Severity } from '../core/concern.js';
import type { Context } from '../facts/context.js';
import type { CheckedSpec } from '../facts/specs/checked.js';
import { isGuessed } from '../facts/specs/select.js';
import { progressOf } from '../facts/work/progress.js';
import type { Finding, Rule } from '../rules/rule.js';
import { hasSummary } from '../spec/plan/plan.js';
import type { Item } from '../spec/spec.js';

export function mildest(...severities: (Severity | false | undefined)[]): Severity {
  return SEVERITIES.findLast((severity) => severities.includes(severity)) ?? 'BLOCKER';
}

/** The gravest that a fault in this line can be: nobody is stopped by old words or by finished work. */
export function ceilingOfLine({ line }: Item, spec: CheckedSpec, context: Context): Severity {
  const { state, isClaimed } = context.ask(progressOf)(spec);
  const isSummarised = hasSummary(spec.document.path, context.merged.entries);
  const hasRun = state === 'finished' || (state === 'carried-out' && isSummarised);
  const isOld = !spec.addedLines.has(line);
  if (!spec.named && (hasRun || (isOld && !spec.follows))) return 'INFO';
  return isOld || isClaimed || state !== 'proposed' ? 'WARN' : 'BLOCKER';
}

/** Whether the finding would not be raised but for a document that was only guessed to be a spec. */
export function restsOnGuess(rule: Rule, finding: Finding, context: Context): boolean {
  if (finding.spec === undefined && rule.category === 'CONFIG') return false;
  const about = context.specs.filter(
    ({ document }) => (finding.spec ?? document.path) === document.path,
  );
  if (about.length === 0)
    return (
      finding.spec !== undefined &&
      context.reader.isGuess(finding.spec) &&
      !context.unreadable.some(({ path }) => path === finding.spec)
    );
  return about.every((spec) => isGuessed(context, spec));
}
