import { dirname, join, resolve } from 'node:path';
import * as core from '@actions/core';
import { isOpen, openBlockers } from '../alignment/verdict.js';
import { oneLine } from '../core/escape.js';
import { writeOutput, writeReport } from '../integrations/report-files.js';
import { headline } from '../report/headline.js';
import { renderMarkdown } from '../report/markdown.js';
import { paragraphs } from '../report/markdown-concerns.js';
import type { Status } from '../report/schema.js';
import { READ_ONLY_NOTICE, renderOverview } from '../report/summary.js';
import type { RunOutcome } from './run.js';

const WORST_FIRST: Status[] = [
  'CONFIG_ERROR',
  'INFRA_ERROR',
  'ABORTED',
  'NEEDS_ALIGNMENT',
  'COMPLETE',
];

/** Ends a job that checked nothing. It has no `status`, so no later job takes it for a pass. */
export async function concludeIdle(why: string): Promise<void> {
  core.info(why);
  await core.summary.addRaw(`## Pre-Gauntlet\n\n${why}\n`).write();
}

/** Writes the job's log, summary and outputs. Of several pull requests, the worst gives the report. */
export async function conclude(
  outcomes: RunOutcome[],
  remarks: string[],
  reportPath: string,
  repositoryUrl?: string,
): Promise<void> {
  const rank = ({ report }: RunOutcome): number => WORST_FIRST.indexOf(report.status);
  const [worst] = outcomes.toSorted((one, other) => rank(one) - rank(other));
  if (!worst)
    return concludeIdle(paragraphs('There was no open pull request to check.', ...remarks));
  const plan = outcomes.findLast((outcome) => outcome.plan)?.plan;
  const isReadOnly = outcomes.some((outcome) => outcome.isReadOnly);

  outcomes.forEach(log);
  if (isReadOnly) core.notice(READ_ONLY_NOTICE);
  core.setOutput('status', worst.report.status);
  core.setOutput(
    'blockers',
    outcomes.flatMap(({ report }) => report.alignment_issues).filter(isOpen).length,
  );
  const summary = paragraphs(
    outcomes.length === 1
      ? renderMarkdown(worst.report, { repositoryUrl })
      : renderOverview(outcomes),
    isReadOnly && READ_ONLY_NOTICE,
    ...remarks,
    plan?.summary,
  );
  await core.summary.addRaw(summary, true).write();

  const path = resolve(process.env.GITHUB_WORKSPACE ?? '.', reportPath);
  const contextPath = writeReport(path, worst.report, worst.context);
  core.setOutput('report-path', path);
  core.setOutput('context-path', contextPath);
  if (plan) {
    const planPath = join(dirname(path), 'pre_gauntlet_plan.md');
    writeOutput(planPath, plan.text);
    core.setOutput('plan-path', planPath);
  }
}

/** A blocker does not fail the job, since a red job would outlive an override. An error does. */
function log({ number, report }: RunOutcome): void {
  const line = `${number > 0 ? `#${number}: ` : ''}${headline(report)}`;
  if (report.error === null) core.info(line);
  else core.setFailed(oneLine(`${line}: ${report.error}`));
  for (const { id, title } of openBlockers(report.concerns, report.alignment_issues)) {
    core.info(`  ${id} ${oneLine(title)}`);
  }
}
