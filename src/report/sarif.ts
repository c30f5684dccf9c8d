import { isOpen } from '../alignment/verdict.js';
import type { ReportedConcern, Severity } from '../core/concern.js';
import { shortened } from '../core/wording.js';
import { spansOfFix } from '../engine/fix.js';
import type { Rule } from '../rules/rule.js';
import type { Report } from './schema.js';

const LEVELS: Record<Severity, string> = { BLOCKER: 'error', WARN: 'warning', INFO: 'note' };

/** Code scanning's limit. */
const MAX_DESCRIPTION_LENGTH = 1024;

/** In a SARIF message, brackets would make a link. */
function message(text: string): { text: string } {
  return { text: text.replace(/[[\]]/g, '\\$&') };
}

function artifactAt(path: string): { uri: string } {
  return { uri: path.split('/').map(encodeURIComponent).join('/') };
}

function fixesOf({ fix, location }: ReportedConcern): object[] | undefined {
  if (!fix || !location) return undefined;
  const replacements = spansOfFix(fix).map(({ line, start_column, end_column }) => ({
    deletedRegion: { startLine: line, startColumn: start_column, endColumn: end_column },
    insertedContent: { text: fix.replacement },
  }));
  return [
    {
      description: message(`Write \`${fix.replacement}\`.`),
      artifactChanges: [{ artifactLocation: artifactAt(location.path), replacements }],
    },
  ];
}

function result(concern: ReportedConcern, { specs }: Report): object {
  // Code scanning refuses a result that has no place.
  const place = concern.location ?? (specs[0] && { path: specs[0].path, line: 1 });
  return {
    ruleId: concern.rule,
    level: LEVELS[concern.severity],
    message: message(`${concern.title}. ${concern.message} ${concern.remedy}`),
    locations: place && [
      {
        physicalLocation: {
          artifactLocation: artifactAt(place.path),
          region: { startLine: place.line },
        },
      },
    ],
    fixes: fixesOf(concern),
    // Code scanning follows a result from run to run by `primaryLocationLineHash` alone.
    partialFingerprints: { 'concernId/v1': concern.id, primaryLocationLineHash: concern.id },
  };
}

export function renderSarif(
  report: Report,
  tool: { rules: readonly Rule[]; version: string },
): string {
  const rules = tool.rules.map(({ name, severity, docs }) => ({
    id: name,
    shortDescription: { text: docs.summary },
    fullDescription: { text: shortened(docs.description, MAX_DESCRIPTION_LENGTH) },
    help: { text: docs.description, markdown: docs.description },
    defaultConfiguration: { level: LEVELS[severity] },
  }));
  const { error, concerns, alignment_issues } = report;
  // Code scanning ignores `suppressions`, and would show a settled concern as an open alert.
  const settled = alignment_issues.filter((issue) => !isOpen(issue));
  const open = concerns.filter(({ id }) => !settled.some((issue) => issue.concern_id === id));
  const run = {
    tool: { driver: { name: 'Pre-Gauntlet', version: tool.version, rules } },
    invocations: [
      {
        executionSuccessful: error === null,
        toolExecutionNotifications:
          error === null ? [] : [{ level: 'error', message: message(error) }],
      },
    ],
    columnKind: 'utf16CodeUnits',
    results: open.map((concern) => result(concern, report)),
  };
  const $schema = 'https://json.schemastore.org/sarif-2.1.0.json';
  return JSON.stringify({ $schema, version: '2.1.0', runs: [run] }, null, 2);
}
