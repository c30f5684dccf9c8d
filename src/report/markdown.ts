import { type AlignmentIssue, openBlockers } from '../alignment/verdict.js';
import type { Severity } from '../core/concern.js';
import { markdownBlock, markdownCode } from '../core/escape.js';
import { shortHash } from '../core/wording.js';
import { headline, iconOf } from './headline.js';
import {
  blockerList,
  fitted,
  foldedList,
  type Layout,
  paragraphs,
  titleLine,
} from './markdown-concerns.js';
import { progressSection } from './progress.js';
import { relatedList } from './related.js';
import type { Report } from './schema.js';

/** A job's summary may take 1 MiB, and shares it with a plan. */
const MAX_BYTES = 600_000;
const MAX_NAMED_SPECS = 10;

/** Both repairs read "fixed", since the command does not prove what removed the blocker. */
export const RESOLUTION_WORDS: Record<NonNullable<AlignmentIssue['resolution']>, string> = {
  FIX_CODE: 'fixed',
  UPDATE_SPEC: 'fixed',
  ACKNOWLEDGE: 'acknowledged',
  IGNORE: 'overridden',
};

function scope({ specs, git_position: position }: Report): string {
  const paths = specs.filter(({ checked }) => checked).map(({ path }) => markdownCode(path));
  if (!position || paths.length === 0) return '';
  const named = paths.length > MAX_NAMED_SPECS ? `${paths.length} specs` : paths.join(', ');
  const base = `${markdownCode(position.base_branch)} at \`${shortHash(position.base_commit)}\``;
  return `Checked ${named} against ${base}.`;
}

function settledList({ alignment_issues: issues, concerns }: Report, layout: Layout): string {
  const titles = new Map(concerns.map(({ id, title }) => [id, title]));
  const lines = issues.flatMap(({ concern_id: id, resolution }) => {
    const line = titleLine({ id, title: titles.get(id) ?? 'No longer found' }, layout);
    return resolution ? [`${line}: **${RESOLUTION_WORDS[resolution]}**`] : [];
  });
  return lines.length > 0 ? paragraphs('### Settled', lines.join('\n')) : '';
}

/** The report for a reader of Markdown: `--format markdown`, a job's summary, a check run. */
export function renderMarkdown(
  report: Report,
  { maxBytes = MAX_BYTES, repositoryUrl }: { maxBytes?: number; repositoryUrl?: string } = {},
): string {
  const { concerns, git_position: position } = report;
  const filesUrl = repositoryUrl && `${repositoryUrl}/blob/${position?.head_commit ?? 'HEAD'}`;
  const blockers = openBlockers(concerns, report.alignment_issues);
  const rated = (wanted: Severity): Report['concerns'] =>
    concerns.filter(({ severity }) => severity === wanted);
  return fitted(maxBytes, (layout) => {
    const text = paragraphs(
      `## ${iconOf(report)} Pre-Gauntlet: ${headline(report)}`,
      report.error !== null && markdownBlock(report.error, 'text'),
      scope(report),
      blockerList(blockers, layout),
      settledList(report, layout),
      foldedList('warning', rated('WARN'), layout, { open: true }),
      progressSection(report, { ...layout, filesUrl }),
      relatedList(report, layout),
      foldedList('note', rated('INFO'), layout),
    );
    return `${text}\n`;
  });
}
