import { namedSpecs } from '../../spec/description.js';
import type { ListedFile, PullRequest } from '../../core/ports/github.js';
import { HOW_TO_SET_A_MODEL } from '../../core/ports/model.js';
import type { Redact } from '../../core/redaction.js';
import { disabledReport, emptyReport } from '../../report/build.js';
import type { Settings } from '../../config/settings.js';
import { createSpecReader } from '../../spec/reader.js';
import type { SubjectFindings, Subject } from '../run.js';
import { NO_SPEC, noDebate } from './debate.js';
import { touchesSettings } from './settings.js';

/** With `none`, no rule runs. A new rule about changes other than specs must be listed here too. */
export function relevanceOf(
  { description }: PullRequest,
  changes: readonly ListedFile[],
  settings: Settings,
  configPath?: string,
): Subject['relevance'] {
  const reader = createSpecReader(settings);
  const hasSpec = changes.some(({ path, status }) => status !== 'D' && reader.isSpec(path));
  if (hasSpec || namedSpecs(description).length > 0) return 'spec';
  const removes = changes.some(({ status }) => status === 'D' || status === 'R');
  return removes || touchesSettings(changes, configPath) ? 'other' : 'none';
}

/** A pull request with nothing to check. It still gets its status, and takes commands. */
export function uncheckedSubject(
  settings: Settings,
  relevance: Subject['relevance'],
  redact: Redact,
): Subject {
  const findings: Omit<SubjectFindings, 'memo'> = {
    concerns: [],
    specDigests: new Map(),
    repaired: null,
    context: '',
    report: ({ status, issues }) =>
      settings.enabled ? { ...emptyReport(), status, alignment_issues: issues } : disabledReport(),
  };
  const why = settings.enabled ? NO_SPEC : 'Pre-Gauntlet is disabled in the settings.';
  return {
    settings,
    redact,
    relevance,
    // The memo is kept, so that a spec which comes back still has its anchor.
    check: (memo) => Promise.resolve({ ...findings, memo }),
    debate: () => Promise.resolve(noDebate(settings.model ? why : HOW_TO_SET_A_MODEL, redact)),
    baseHasMoved: () => Promise.resolve(false),
  };
}
