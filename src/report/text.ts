import { isOpen } from '../alignment/verdict.js';
import { shownOf } from '../code/related/rank.js';
import {
  type Evidence,
  isGap,
  isOfReview,
  type ReportedConcern,
  type Severity,
} from '../core/concern.js';
import { oneLine, terminalText } from '../core/escape.js';
import { groupBy } from '../core/group.js';
import { counted, shortHash } from '../core/wording.js';
import { paragraphs } from './markdown-concerns.js';
import { progressLines } from './progress.js';
import type { Report } from './schema.js';
import { reviewText } from './usage.js';

type Ink = 'red' | 'yellow' | 'green' | 'cyan' | 'bold' | 'dim';

export interface TextStyle {
  paint: (ink: Ink, text: string) => string;
  /** Turns a path from the repository's root into one that the reader can open. */
  locate: (path: string) => string;
}

const MAX_NOTES = 3;

const INKS: Record<Severity, Ink> = { BLOCKER: 'red', WARN: 'yellow', INFO: 'cyan' };
const DIFF_INKS: Partial<Record<string, Ink>> = { '+': 'green', '-': 'red' };

function evidenceLines({ excerpt }: Evidence, { paint }: TextStyle): string[] {
  const isDiff = excerpt.startsWith('@@');
  return terminalText(excerpt)
    .split('\n')
    .map((line) => {
      const ink = isDiff ? DIFF_INKS[line.charAt(0)] : undefined;
      return `  ${paint('dim', '│')} ${ink ? paint(ink, line) : line}`.trimEnd();
    });
}

function concernLines(concern: ReportedConcern, report: Report, style: TextStyle): string[] {
  const { paint, locate } = style;
  const { severity, location, id } = concern;
  const decision = report.alignment_issues.find(
    (issue) => issue.concern_id === id && issue.resolution,
  );
  const place = location ? `${oneLine(locate(location.path))}:${location.line}  ` : '';
  const label = paint(INKS[severity], decision?.status ?? severity);
  const heading = `${label} ${paint('bold', oneLine(concern.title))}`;
  const origin = `  ${place}${paint('dim', `${concern.rule} ${id}`)}`;
  const message = terminalText(concern.message).replace(/^/gm, '  ');
  if (severity === 'INFO') return [heading, origin, message];
  return [
    heading,
    origin,
    message,
    ...concern.evidence_refs.flatMap((evidence) => evidenceLines(evidence, style)),
    `  ${paint('bold', 'Do:')} ${oneLine(concern.remedy)}`,
  ];
}

function relatedLists({ specs }: Report, { paint, locate }: TextStyle): string[] {
  return specs
    .filter(({ related }) => related.length > 0)
    .map(({ path, related }) => {
      const heading = `Files that ${oneLine(locate(path))} may need to change too`;
      const lines = shownOf(related).map(
        (file) => `  ${oneLine(locate(file.path))}  ${paint('dim', oneLine(file.reason))}`,
      );
      return [`${paint('cyan', 'RELATED')} ${paint('bold', heading)}`, ...lines].join('\n');
    });
}

function scope({ enabled, stage, specs, git_position: position }: Report): string {
  if (!enabled || !position) return 'Nothing was checked: the settings say `enabled: false`.';
  const base = oneLine(position.base_branch);
  const against = position.base_commit.startsWith(base)
    ? shortHash(position.base_commit)
    : `${base} at ${shortHash(position.base_commit)}`;
  if (stage === 'quick')
    return `The branch is ${counted(position.commits_behind, 'commit')} behind ${against}.`;
  const checked = specs.filter((spec) => spec.checked);
  if (specs.length === 0)
    return `No spec was checked against ${against}. Name one with --spec PATH.`;
  if (checked.length === 0) return 'Not checked: every spec here is of a disabled type.';
  const references = checked.reduce((sum, spec) => sum + spec.references.length, 0);
  const what = stage === 'delta' ? ', for drift only' : '';
  return `Checked ${counted(checked.length, 'spec')} with ${counted(references, 'reference')} against ${against}${what}.`;
}

function verdict(report: Report, { paint }: TextStyle): string {
  const open = report.alignment_issues.filter(isOpen).length;
  const warnings = report.concerns.filter(({ severity }) => severity === 'WARN').length;
  const counts = `${counted(open, 'blocker')}, ${counted(warnings, 'warning')}`;
  const status = paint(report.status === 'COMPLETE' ? 'green' : 'red', report.status);
  return `${status}${report.alignment_override ? ' (overridden)' : ''}: ${counts}. ${scope(report)}`;
}

function fixHint({ concerns }: Report): string | false {
  const count = concerns.filter(({ fix }) => fix).length;
  return count > 0 && `--fix repairs ${count} of these.`;
}

export function renderConcerns(report: Report, style: TextStyle): string[] {
  return report.concerns.map((concern) => concernLines(concern, report, style).join('\n'));
}

/** A few notes are shown whole. More would scroll the warnings away, so they are only counted. */
function withNotesFolded(report: Report, style: TextStyle): string[] {
  // A pass must say what it left out, and whoever asks for a review wants all of it.
  const notes = report.concerns.filter(
    (it) => it.severity === 'INFO' && !isGap(it) && !isOfReview(it),
  );
  if (notes.length <= MAX_NOTES) return renderConcerns(report, style);
  const concerns = report.concerns.filter((concern) => !notes.includes(concern));
  const counts = [...groupBy(notes, ({ rule }) => rule)].map(
    ([rule, all]) => `${all.length} ${rule}`,
  );
  const folded = `${notes.length} notes: ${counts.join(', ')}. --format markdown lists them.`;
  return [
    ...renderConcerns({ ...report, concerns }, style),
    `${style.paint('cyan', 'INFO')} ${folded}`,
  ];
}

export function renderText(report: Report, style: TextStyle): string {
  const text = paragraphs(
    ...withNotesFolded(report, style),
    progressLines(report, style.locate).join('\n'),
    ...relatedLists(report, style),
    fixHint(report),
    report.model_usage && reviewText(report, report.model_usage),
    verdict(report, style),
  );
  // A base that was given as a whole hash would fill every line.
  const base = report.git_position?.base_branch;
  return base && base === report.git_position?.base_commit
    ? text.replaceAll(base, shortHash(base))
    : text;
}
