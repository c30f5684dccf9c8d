import { markdownCode, oneLine } from '../core/escape.js';
import { fileNameOf } from '../core/paths.js';
import { counted, firstOf } from '../core/wording.js';
import { folded, type Layout, paragraphs, place, tableRow } from './markdown-concerns.js';
import type { Report, ReportedProgress } from './schema.js';

const STATES: Record<ReportedProgress['not_done'][number]['state'], string> = {
  missing: 'not there',
  untouched: 'not changed',
  'not-deleted': 'not deleted',
};

/** A terminal has no folds. */
const MAX_TEXT_ROWS = 20;

/** Each feature once, though all its specs carry its progress. */
export function featuresOf({ specs }: Report): ReportedProgress[] {
  const all = specs.flatMap(({ progress }) => progress ?? []);
  const features = new Map(all.map((progress) => [progress.feature, progress]));
  return [...features.values()].filter(({ planned }) => planned > 0);
}

function share({ planned, done }: ReportedProgress): string {
  return `${done} of ${counted(planned, 'planned file')} done`;
}

function stateOf({ state, ticked }: ReportedProgress['not_done'][number]): string {
  return `${STATES[state]}${ticked ? ', though ticked' : ''}`;
}

function unnamedCount({ unnamed_count: count }: ReportedProgress): string {
  return `${counted(count, 'changed source file')} that no spec names`;
}

function more(rest: number): string {
  return `… and ${rest} more`;
}

function table(progress: ReportedProgress, layout: Layout): string {
  const rows = progress.not_done.map((row) => {
    const origin = place(row.location, layout, fileNameOf(row.location.path));
    return tableRow([markdownCode(row.path), stateOf(row), origin]);
  });
  const lines = [
    '| File | State | Planned at |',
    '| --- | --- | --- |',
    ...firstOf(rows, layout.others, (rest) => tableRow([more(rest)])),
  ];
  return paragraphs(`${markdownCode(progress.feature)}: **${share(progress)}**`, lines.join('\n'));
}

/** What the branch did of each feature that it carries out or follows. */
export function progressSection(report: Report, layout: Layout): string {
  const features = featuresOf(report);
  const [first] = features;
  if (!first || layout.others === 0) return '';
  const shown = features.slice(0, layout.others);
  const complete = shown.filter(({ not_done }) => not_done.length === 0);
  const unnamed = firstOf(
    first.unnamed.map(markdownCode),
    layout.others,
    more,
    first.unnamed_count,
  );
  return paragraphs(
    '### Progress',
    ...shown.filter((it) => !complete.includes(it)).map((progress) => table(progress, layout)),
    complete.map((it) => `${markdownCode(it.feature)}: ${share(it)}`).join('<br>\n'),
    unnamed.length > 0 && folded(unnamedCount(first), unnamed.map((it) => `- ${it}`).join('\n')),
  );
}

export function progressLines(report: Report, locate: (path: string) => string): string[] {
  const features = featuresOf(report);
  const lines = features.flatMap((progress) => {
    const rows = progress.not_done.map((row) => {
      const origin = `${oneLine(locate(row.location.path))}:${row.location.line}`;
      return `${oneLine(row.path)}: ${stateOf(row)}  ${origin}`;
    });
    const heading = `PROGRESS ${oneLine(progress.feature)}: ${share(progress)}`;
    return [heading, ...firstOf(rows, MAX_TEXT_ROWS, more).map((row) => `  ${row}`)];
  });
  const [first] = features;
  return first?.unnamed_count ? [...lines, `Also ${unnamedCount(first)}.`] : lines;
}
