import { markdownText } from '../core/escape.js';
import { counted } from '../core/wording.js';
import { headline, iconOf } from './headline.js';
import type { Report } from './schema.js';

export const READ_ONLY_NOTICE =
  'This token cannot write, so the verdict is only in the job summary. For a fork, the workflow `Pre-Gauntlet fork signal` (`.github/workflows/pre-gauntlet-fork.yml`, which `pre-gauntlet init` writes) has it posted. Otherwise, give this workflow `statuses: write`.';

/** One row for each pull request of a sweep. */
export function renderOverview(rows: readonly { number: number; report: Report }[]): string {
  return [
    `## Pre-Gauntlet: ${counted(rows.length, 'pull request')}\n`,
    '| Pull request | Verdict |',
    '| --- | --- |',
    ...rows.map(({ number, report }) => {
      const cause = report.error === null ? '' : `: ${markdownText(report.error)}`;
      return `| #${number} | ${iconOf(report)} ${headline(report)}${cause} |`;
    }),
  ].join('\n');
}
