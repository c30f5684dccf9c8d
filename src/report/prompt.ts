import type { ReportedConcern } from '../core/concern.js';
import { oneLine, terminalText } from '../core/escape.js';

const EVIDENCE_LINES = 15;

function describe(blocker: ReportedConcern): string {
  const { id, title, location, message, remedy } = blocker;
  const evidence = blocker.evidence_refs.flatMap(({ excerpt }) =>
    terminalText(excerpt).trimEnd().split('\n').slice(0, EVIDENCE_LINES),
  );
  return [
    `${id}: ${oneLine(title)} [BLOCKER]`,
    ...(location ? [`${oneLine(location.path)}:${location.line}`] : []),
    oneLine(message),
    ...evidence.map((line) => `  | ${line}`),
    `To do: ${oneLine(remedy)}`,
  ]
    .map((line) => `  ${line}\n`)
    .join('');
}

/** The blockers and the choices, as the terminal shows them before it asks. */
export function renderPrompt(
  blockers: readonly ReportedConcern[],
  { mayAcknowledge }: { mayAcknowledge: boolean },
): string {
  return [
    '\nALIGNMENT MODE: Drift detected between spec and codebase\n',
    'The following issues require resolution before proceeding:\n',
    ...blockers.map(describe),
    'Options:',
    '  [f] Fix codebase - Pause, fix the issues, then check again',
    '  [u] Update spec  - Edit the spec to match the codebase',
    ...(mayAcknowledge ? ['  [a] Acknowledge  - I read the change, and the spec still holds'] : []),
    '  [i] Ignore       - Force proceed (DANGEROUS - requires confirmation)',
    '  [q] Quit         - Exit without proceeding\n\n',
  ].join('\n');
}
