import type { ReportedConcern, Severity } from '../core/concern.js';
import type { Report } from './schema.js';
import type { Rule } from '../engine/rule.js';

const LEVELS: Record<Severity, string> = { BLOCKER: 'error', WARN: 'warning', INFO: 'note' };

/** In a SARIF message, brackets would make a link. */
function message(text: string): { text: string } {
  return { text: text.replace(/[[\]]/g, '\\$&') };
}

function result(concern: ReportedConcern, { specs, alignment_issues }: Report): object {
  // Code scanning refuses a result that has no place.
  const place = concern.location ?? (specs[0] && { path: specs[0].path, line: 1 });
  const isDecided = alignment_issues.some(
    (issue) => issue.concern_id === concern.id && issue.resolution,
  );
  return {
    ruleId: concern.rule,
    level: LEVELS[concern.severity],
    message: message(`${concern.title}. ${concern.message} ${concern.remedy}`),
    locations: place && [
      {
        physicalLocation: {
          artifactLocation: { uri: place.path.split('/').map(encodeURIComponent).join('/') },
          region: { startLine: place.line },
        },
      },
    ],
    partialFingerprints: { 'concernId/v1': concern.id },
    suppressions: isDecided ? [{ kind: 'external' }] : undefined,
  };
}

export function renderSarif(
  report: Report,
  tool: { rules: readonly Rule[]; version: string },
): string {
  const rules = tool.rules.map(({ name, severity, docs }) => ({
    id: name,
    shortDescription: { text: docs.summary },
    help: { text: docs.description, markdown: docs.description },
    defaultConfiguration: { level: LEVELS[severity] },
  }));
  const { error } = report;
  const run = {
    tool: { driver: { name: 'Pre-Gauntlet', version: tool.version, rules } },
    invocations: [
      {
        executionSuccessful: error === null,
        toolExecutionNotifications:
          error === null ? [] : [{ level: 'error', message: message(error) }],
      },
    ],
    results: report.concerns.map((concern) => result(concern, report)),
  };
  const $schema = 'https://json.schemastore.org/sarif-2.1.0.json';
  return JSON.stringify({ $schema, version: '2.1.0', runs: [run] }, null, 2);
}
