import { openBlockers } from '../alignment/verdict.js';
import type { Settings } from '../config/settings.js';
import { oneLine } from '../core/escape.js';
import type { CommitStatus } from '../core/ports/github.js';
import { shortened } from '../core/wording.js';
import { headline } from './headline.js';
import type { Report } from './schema.js';

const MAX_DESCRIPTION_LENGTH = 140;

/** GitHub refuses a description that is longer, or holds a character of four bytes. */
export function commitStatus(state: CommitStatus['state'], text: string): CommitStatus {
  const plain = oneLine(text).replace(/[\u{10000}-\u{10FFFF}\p{Cs}]/gu, '?');
  return { state, description: shortened(plain, MAX_DESCRIPTION_LENGTH) };
}

export function errorStatus(report: Report): CommitStatus {
  return commitStatus('error', `${headline(report)}: ${report.error ?? ''}`);
}

export function statusFor(report: Report, settings: Settings): CommitStatus {
  if (report.status === 'COMPLETE') return commitStatus('success', headline(report));
  if (settings.mode === 'advisory') {
    return commitStatus('success', `Advisory, not enforced: ${headline(report)}`);
  }
  if (report.status === 'ABORTED') {
    return commitStatus('failure', 'Aborted. Push, or comment /align check, to resume');
  }
  const [first] = openBlockers(report.concerns, report.alignment_issues);
  return commitStatus('failure', `${headline(report)}: ${first?.title.replaceAll('`', '') ?? ''}`);
}
