import { maskRandomText } from '../../core/entropy.js';
import type { CommandRun } from '../../facts/baseline/results.js';
import type { Context } from '../../facts/context.js';
import type { Finding } from '../rule.js';

/** What differs between two runs of one failure. */
const VOLATILE = [
  /(?:\/private)?\/(?:tmp|var\/(?:tmp|folders)|[^\s:'"]{0,200}\/_temp)\/[^\s:'")]*/g,
  /\d{4}[-/]\d\d[-/]\d\d(?:[T ]\d\d[:_]\d\d[\d:_.,]{0,14}(?:Z|[+-]\d\d:?\d\d)?)?/g,
  /(?<![\w:.])\d\d?:\d\d:\d\d(?:[.,]\d+)?(?: ?[AP]M)?/g,
  /(?<![\w.])(?:\d+(?:\.\d+)? ?(?:[nµum]?s|secs?|(?:milli)?seconds?|m|min|minutes?) ?)+(?!\w)/g,
  /\b0x[\da-f]{6,}|\b\d{10,}\b|\b(?:pid[ =:]+|node:)\d+|\b[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}/gi,
];

function steady(line: string): string {
  return maskRandomText(
    VOLATILE.reduce((text, noise) => text.replace(noise, ''), line),
    '',
  ).trim();
}

/** Sorted, since parallel tools and the two streams print in any order. */
function fingerprint({ root, result }: CommandRun): string {
  if (result.outcome !== 'exited') return JSON.stringify([root, result.outcome]);
  const lines = result.errorLines.length > 0 ? result.errorLines : result.excerpt.split('\n');
  return JSON.stringify([root, result.exitCode, [...new Set(lines.map(steady))].sort()]);
}

/** Completes a sentence about the command: "`npm test` …". */
export function howItEnded({ root, result, timeoutSeconds }: CommandRun): string {
  const where = root === '.' ? '' : ` in \`${root}\``;
  if (result.outcome === 'not-started') return `could not start${where}`;
  if (result.outcome === 'timed-out') return `timed out after ${timeoutSeconds} seconds${where}`;
  return `${result.exitCode === null ? 'was killed' : `exited with code ${result.exitCode}`}${where}`;
}

export function placeOf({ position }: Context): string {
  return position.workingTree ? 'in the working tree' : `on ${position.base.name}`;
}

export function failureDetails(
  run: CommandRun,
  context: Context,
): Pick<Finding, 'evidence' | 'fingerprint' | 'aliases' | 'atMost' | 'project'> {
  const excerpt = run.result.excerpt || '[no output]';
  return {
    evidence: [{ type: 'COMMAND_OUTPUT', source: run.argv.join(' '), excerpt }],
    fingerprint: fingerprint(run),
    // No list of patterns covers all that can vary, so on one commit any failure is the same one.
    aliases: [{ fingerprint: JSON.stringify([run.root, context.position.base.commit]) }],
    project: run.root,
    atMost: baselineCeiling(context),
  };
}

/** Ticking a box must not cost a blocker that leaving it empty would have avoided. */
export function baselineCeiling({ specs }: Context): Finding['atMost'] {
  return specs.every(({ edit }) => edit === 'ticked') ? 'WARN' : undefined;
}
