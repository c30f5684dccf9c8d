import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { ConfigError } from '../core/errors.js';
import { terminalText } from '../core/escape.js';
import { createRedactor, secretsIn } from '../core/redaction.js';
import { counted } from '../core/wording.js';
import type { Inspection, InspectionRequest } from '../engine/inspection.js';
import { inspect } from '../engine/session.js';
import type { Stage } from '../facts/request.js';
import { DEFAULT_REPORT_PATH, discardReport, writeReport } from '../integrations/report-files.js';
import { targetOf } from '../integrations/write-file.js';
import { buildReport, disabledReport, errorReport } from '../report/build.js';
import type { Report } from '../report/schema.js';
import { canAsk } from './ask.js';
import { EXIT_CODES } from './exit-codes.js';
import { applyFixes } from './fix.js';
import { baseOfLastFullRun, rememberFullRun } from './last-full-run.js';
import { readStandardInput, STANDARD_INPUT } from './named-specs.js';
import { formatReport, type OutputFormat } from './output.js';
import { prepareRequest, type RequestOptions } from './request.js';
import { settle } from './settle.js';
import { findWorkspace, type Workspace } from './workspace.js';

export interface CheckOptions extends RequestOptions {
  stage: Stage;
  format: OutputFormat;
  reportPath?: string;
  strict?: boolean;
  fix?: boolean;
}

/** How a command makes its inspection. `review` has its own way. */
export type Inspector = (request: InspectionRequest) => Promise<Inspection>;

interface Outcome {
  report: Report;
  context: string;
}

export function failure(error: unknown): Report {
  return errorReport(error, createRedactor({ secrets: secretsIn(process.env), patterns: [] }));
}

/** Reads what can be read only once, and gives a way to the request as it is at any later time. */
export async function requestsFor(
  workspace: Workspace,
  options: CheckOptions,
): Promise<() => Promise<InspectionRequest>> {
  const spec = options.spec?.filter((typed) => typed !== STANDARD_INPUT);
  const drafts = options.spec?.includes(STANDARD_INPUT) ? [await readStandardInput()] : [];
  return async () => ({
    ...(await prepareRequest(workspace, { ...options, spec, drafts })),
    stage: options.stage,
  });
}

async function checkAndSettle(
  workspace: Workspace,
  options: CheckOptions,
  { reportPath, inspector }: { reportPath: string; inspector: Inspector },
): Promise<Outcome> {
  discardReport(reportPath);
  const { stage } = options;
  const since =
    options.since ?? (stage === 'delta' ? await baseOfLastFullRun(reportPath) : undefined);
  const isPiped = options.spec?.includes(STANDARD_INPUT) ?? false;
  if (options.fix && (isPiped || options.head !== undefined)) {
    throw new ConfigError('--fix changes files on disk. Leave out --head and `--spec -`.');
  }
  const prepare = await requestsFor(workspace, { ...options, since });
  const first = await prepare();
  if (!first.settings.enabled) return { report: disabledReport(), context: '' };
  if (options.fix) {
    const output = options.format === 'text' ? process.stdout : process.stderr;
    await applyFixes(prepare, { root: workspace.root, output });
  }

  // The prompt may check again after an edit. The memo spares a second review of the same spec.
  let last: Inspection | undefined;
  const check = async (): Promise<Inspection> =>
    (last = await inspector({
      ...(last || options.fix ? await prepare() : first),
      memo: last && { ...last.memo, anchors: [] },
    }));
  const interactive = !isPiped && canAsk();
  const { inspection, verdict } = await settle(check, { root: workspace.root, interactive });
  const { position, review } = inspection.change;
  if (stage === 'full') rememberFullRun(reportPath, position.base.commit);
  return { report: buildReport(inspection, verdict), context: review.context };
}

function stored(reportPath: string, { report, context }: Outcome): Report {
  try {
    writeReport(reportPath, report, context);
    return report;
  } catch (error) {
    return failure(error);
  }
}

async function placesOf(
  finding: Promise<Workspace>,
  typed?: string,
): Promise<{ root: string; reportPath: string }> {
  const { root } = await finding.catch(() => ({ root: process.cwd() }));
  return { root, reportPath: typed ? targetOf(resolve(typed)) : join(root, DEFAULT_REPORT_PATH) };
}

/** For a check that was called wrongly, and so never began. */
export async function reportMisuse(message: string, args: string[]): Promise<void> {
  const options = { 'report-path': { type: 'string' } } as const;
  const typed = parseArgs({ args, options, strict: false }).values['report-path'];
  const { reportPath } = await placesOf(
    findWorkspace(),
    typeof typed === 'string' ? typed : undefined,
  );
  stored(reportPath, { report: failure(new ConfigError(message)), context: '' });
}

/** The default command. It leaves a report whatever happens, so that no older one can be mistaken for it. */
export async function runCheck(
  options: CheckOptions,
  inspector: Inspector = inspect,
): Promise<number> {
  const finding = findWorkspace();
  const { root, reportPath } = await placesOf(finding, options.reportPath);
  const outcome = await finding
    .then((workspace) => checkAndSettle(workspace, options, { reportPath, inspector }))
    .catch((error: unknown) => ({ report: failure(error), context: '' }));
  const report = stored(reportPath, outcome);
  if (report.error !== null)
    process.stderr.write(`${report.status}: ${terminalText(report.error)}\n`);
  if (report.error === null || options.format !== 'text') {
    process.stdout.write(`${formatReport(report, options.format, root)}\n`);
  }
  const warnings = report.concerns.filter(({ severity }) => severity === 'WARN').length;
  if (!options.strict || report.status !== 'COMPLETE' || warnings === 0)
    return EXIT_CODES[report.status];
  process.stderr.write(`--strict fails on ${counted(warnings, 'warning')}.\n`);
  return EXIT_CODES.NEEDS_ALIGNMENT;
}
