import type { AlignmentIssue } from '../alignment/verdict.js';
import type { ReportedConcern } from '../core/concern.js';
import { oneLine, terminalText } from '../core/escape.js';
import type { Annotation, CheckRun } from '../core/ports/github.js';
import { shortened } from '../core/wording.js';
import { headline, isNews } from './headline.js';
import { renderMarkdown, RESOLUTION_WORDS } from './markdown.js';
import type { Report } from './schema.js';

// GitHub's limits.
const MAX_OUTPUT_BYTES = 65_000;
const MAX_TITLE_LENGTH = 255;
const MAX_MESSAGE_LENGTH = 4000;

/** Our own limit, since every 50 annotations cost a request. */
const MAX_ANNOTATIONS = 1000;

const LEVELS = { BLOCKER: 'failure', WARN: 'warning', INFO: 'notice' } as const;

type ConcernWithState = ReportedConcern & Partial<Pick<AlignmentIssue, 'status' | 'resolution'>>;

export function renderCheckRun(
  report: Report,
  repositoryUrl?: string,
): Omit<CheckRun, 'key' | 'conclusion'> {
  const issues = new Map(
    report.alignment_issues.map(({ concern_id, ...rest }) => [concern_id, rest]),
  );
  const concerns = report.concerns.map((concern) => ({ ...concern, ...issues.get(concern.id) }));
  return {
    title: headline(report),
    summary: renderMarkdown(report, { maxBytes: MAX_OUTPUT_BYTES, repositoryUrl }),
    text: concernsAsJson(concerns),
    annotations: concerns
      // Notes stay folded in the summary, and off the diff.
      .filter((concern) => isNews(concern) && concern.severity !== 'INFO')
      .flatMap((concern) => annotationOf(concern, report) ?? [])
      .slice(0, MAX_ANNOTATIONS),
  };
}

function annotationOf(concern: ConcernWithState, { specs }: Report): Annotation | undefined {
  const firstSpec = specs.find(({ checked }) => checked) ?? specs[0];
  const path = firstSpec?.path ?? (concern.category === 'CONFIG' ? concern.subject : undefined);
  const location = concern.location ?? (path === undefined ? undefined : { path, line: 1 });
  const { id, resolution } = concern;
  const title = `${id}${resolution ? ` (${RESOLUTION_WORDS[resolution]})` : ''}: ${concern.title}`;
  const message = `${concern.message}\n\nTo do: ${concern.remedy}`;
  return (
    location && {
      ...location,
      level: resolution ? 'notice' : LEVELS[concern.severity],
      title: shortened(oneLine(title), MAX_TITLE_LENGTH),
      message: shortened(terminalText(message), MAX_MESSAGE_LENGTH),
    }
  );
}

/** Indented after a blank line, it is at once valid JSON and, to Markdown, a block of code. */
function jsonBlock(items: unknown[]): string {
  const lines = items.map((item) => `    ${JSON.stringify(item).replaceAll('<', '\\u003c')}`);
  return `[\n\n${lines.join(',\n')}\n\n]`;
}

/** To fit, evidence goes first, then the prose, then the least grave concerns. */
function concernsAsJson(concerns: ConcernWithState[]): string {
  const fits = (items: unknown[]): boolean =>
    Buffer.byteLength(jsonBlock(items)) <= MAX_OUTPUT_BYTES;
  const bare = concerns.map((concern) => ({ ...concern, evidence_refs: [] }));
  let terse = concerns.map(({ id, rule, severity, subject, location, status }) => ({
    id,
    rule,
    severity,
    subject,
    location,
    status,
  }));
  while (!fits(terse)) terse = terse.slice(0, Math.floor(terse.length * 0.9));
  return jsonBlock([concerns, bare].find(fits) ?? terse);
}
