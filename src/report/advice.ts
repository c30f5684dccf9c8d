import { type Concern, isBlocker } from '../core/concern.js';
import { groupBy } from '../core/group.js';
import { counted, shortened } from '../core/wording.js';
import type { Inspection } from '../engine/inspection.js';
import { oneLine } from './escape.js';

/** Codex takes about 2,500 tokens, and paths make many. The other agents take 10,000 characters. */
const MAX_BYTES = 7000;
const MAX_FINDING_LENGTH = 800;
const MAX_RELATED = 5;
const MAX_NAMED_SPECS = 3;

const CLOSING =
  'Correct the spec to match the repository. Do not create files, edit the settings or add ignore markers to silence a finding. If one is wrong, tell the user its id.';

const RELATED_NOT_SOUGHT = 'related files: they are turned off, or there is too much to search.';

type AdvisedConcern = Pick<
  Concern,
  'id' | 'rule' | 'severity' | 'location' | 'title' | 'message' | 'remedy' | 'suggestion' | 'fix'
>;

/** What an agent is told of its specs: nothing about the branch or the build. */
export interface Advice {
  specs: string[];
  /** Blockers and warnings, gravest first. */
  findings: AdvisedConcern[];
  related: { path: string; reason: string }[];
  not_checked: string[];
}

export function adviceOf({ change, concerns, redact }: Inspection): Advice {
  const named = new Set([
    ...change.specs.map(({ document }) => document.path),
    ...[...change.disabled, ...change.unreadable].map(({ path }) => path),
  ]);
  const own = concerns.filter(({ spec }) => spec !== null && named.has(spec));
  const related = groupBy([...change.related.values()].flat(), ({ path }) => path);
  return {
    specs: change.specs.map(({ document }) => document.path),
    findings: own
      .filter(({ severity }) => severity !== 'INFO')
      .map(({ id, rule, severity, location, title, message, remedy, suggestion, fix }) => ({
        ...{ id, rule, severity, location, title },
        ...{ message, remedy, suggestion, fix },
      })),
    related: [...related.values()].flatMap(([file]) =>
      file ? { path: file.path, reason: redact(file.reason) } : [],
    ),
    not_checked: [
      ...change.disabled.map(
        ({ path, docType }) => `${path}: documents of the type \`${docType}\` are disabled.`,
      ),
      ...(change.related.size < change.specs.length ? [RELATED_NOT_SOUGHT] : []),
    ],
  };
}

export function hasAdvice({ findings, related }: Advice): boolean {
  return findings.length + related.length > 0;
}

function findingLine({
  severity,
  rule,
  id,
  location,
  title,
  message,
  remedy,
}: AdvisedConcern): string {
  const place = location ? `${location.path}:${location.line} ` : '';
  const said = shortened(`${title}. ${message}`, MAX_FINDING_LENGTH);
  return oneLine(`- ${severity} ${place}(${rule}, ${id}) ${said} Do: ${remedy}`);
}

function heading({ specs, findings }: Advice): string {
  const blockers = findings.filter(isBlocker).length;
  const named = specs.length > MAX_NAMED_SPECS ? `${specs.length} specs` : specs.join(', ');
  const counts = `${counted(blockers, 'blocker')}, ${counted(findings.length - blockers, 'warning')}`;
  return oneLine(`Pre-Gauntlet checked ${named || 'no spec'} against the repository: ${counts}.`);
}

export function relatedLines(related: Advice['related']): string[] {
  return related.map(({ path, reason }) => shortened(oneLine(`- ${path}: ${reason}`), 250));
}

/** Plain text that fits every agent's limit. It leaves out the mildest findings, and says so. */
export function renderAdvice(advice: Advice): string {
  const { findings, related, not_checked } = advice;
  const ending = [
    ...(findings.length > 0 ? [CLOSING] : []),
    ...(related.length > 0 ? ['Files that the spec does not name, and the work may touch:'] : []),
    ...relatedLines(related.slice(0, MAX_RELATED)),
    ...not_checked.slice(0, MAX_NAMED_SPECS).map((why) => oneLine(`Not checked: ${why}`)),
  ];
  const render = (lines: string[]): string => {
    const rest = findings.length - lines.length;
    const more = rest > 0 ? [`- and ${rest} more, which are listed once these are repaired.`] : [];
    return [heading(advice), ...lines, ...more, ...ending].join('\n');
  };
  const lines: string[] = [];
  for (const line of findings.map(findingLine)) {
    if (Buffer.byteLength(render([...lines, line])) > MAX_BYTES) break;
    lines.push(line);
  }
  return render(lines);
}
