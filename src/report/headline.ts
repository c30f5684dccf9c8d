import { isBlocker, type ReportedConcern } from '../core/concern.js';
import type { Report } from './schema.js';
import { isOpen } from '../alignment/verdict.js';
import { counted } from '../core/wording.js';
import { faultOf } from './markdown-concerns.js';

export function isNews(concern: ReportedConcern): boolean {
  return !concern.routine || isBlocker(concern);
}

/** Whether a spec was checked or something blocks. */
export function hasSubject({ specs, concerns }: Report): boolean {
  return specs.some(({ checked }) => checked) || concerns.some(isBlocker);
}

function passed(report: Report): string {
  if (!report.enabled) return 'Not checked: disabled in the settings';
  const overridden = report.alignment_issues.filter(({ status }) => status === 'OVERRIDDEN');
  const warnings = report.concerns.filter(({ severity }) => severity === 'WARN').filter(isNews);
  const remarks = [
    ...(overridden.length > 0 ? [`${counted(overridden.length, 'blocker')} overridden`] : []),
    ...(warnings.length > 0 ? [counted(new Set(warnings.map(faultOf)).size, 'warning')] : []),
  ];
  const tail = remarks.length > 0 ? `, with ${remarks.join(' and ')}` : '';
  if (hasSubject(report)) return `Passed${tail}`;
  if (report.missing_specs?.length) return `Not checked: the named spec is not there${tail}`;
  if (report.specs.length === 0) return `No spec to check${tail}`;
  return `Not checked: ${counted(report.specs.length, 'spec')} of a disabled type${tail}`;
}

const FAILURES = {
  ABORTED: 'Aborted',
  CONFIG_ERROR: 'Configuration error',
  INFRA_ERROR: 'Could not check',
};

/** The verdict in a few words. It holds no text of the user's, so it needs no escaping. */
export function headline(report: Report): string {
  if (report.status === 'COMPLETE') return passed(report);
  if (report.status !== 'NEEDS_ALIGNMENT') return FAILURES[report.status];
  return `${counted(report.alignment_issues.filter(isOpen).length, 'blocker')} to settle`;
}

export function iconOf(report: Report): string {
  if (report.status !== 'COMPLETE') return report.status === 'ABORTED' ? '⏹️' : '⛔';
  if (report.alignment_override) return '⚠️';
  return hasSubject(report) ? '✅' : 'ℹ️';
}
