import { basename } from 'node:path';
import type { Settings } from '../config/settings.js';
import { type Concern, isBlocker, isGap, isOfReview } from '../core/concern.js';
import { oneLine } from '../core/escape.js';
import { groupBy } from '../core/group.js';
import { counted, firstOf, shortened } from '../core/wording.js';
import type { Inspection } from '../engine/inspection.js';

/** Codex takes about 2,500 tokens, and paths make many. The other agents take 10,000 characters. */
const MAX_BYTES = 7000;
const MAX_FINDING_LENGTH = 800;
const MAX_FINDINGS_IN_DATA = 50;
const MAX_RELATED = 5;
const MAX_NAMED_SPECS = 3;
const MAX_NOTES = 6;
const MAX_NOTICED_BLOCKERS = 3;
const MAX_NOTE_LENGTH = 300;

const CLOSING =
  'Correct the spec to match the repository. Do not create files, edit the settings or add ignore markers to silence a finding. If one is wrong, tell the user its id.';

const RELATED_ARE_OFF = 'related files. They are turned off.';

type AdvisedConcern = Pick<
  Concern,
  'id' | 'rule' | 'severity' | 'location' | 'title' | 'message' | 'remedy' | 'suggestion' | 'fix'
>;

/** What an agent is told of its specs: nothing about the branch or the build. */
export interface Advice {
  specs: string[];
  /** Blockers, warnings and a review's notes, gravest first. */
  findings: AdvisedConcern[];
  related: { path: string; reason: string }[];
  not_checked: string[];
}

function noteOf({ location, title, message }: Concern): string {
  const place = location ? ` (${location.path}:${location.line})` : '';
  return `${title.replace(/^Not checked: /, '')}${place}. ${message}`;
}

export function adviceOf(
  { change, concerns, redact }: Inspection,
  { related_files }: Pick<Settings, 'related_files'>,
): Advice {
  const named = new Set([
    ...change.specs.map(({ document }) => document.path),
    ...[...change.disabled, ...change.unreadable].map(({ path }) => path),
  ]);
  const own = concerns.filter(({ spec }) => spec !== null && named.has(spec));
  const notes = concerns.filter((it) => isGap(it) && (it.spec === null || named.has(it.spec)));
  const related = groupBy([...change.related.values()].flat(), ({ path }) => path);
  return {
    specs: change.specs.map(({ document }) => document.path),
    findings: own
      .filter((it) => it.severity !== 'INFO' || isOfReview(it))
      .map(({ id, rule, severity, location, title, message, remedy, suggestion, fix }) => ({
        ...{ id, rule, severity, location, title },
        ...{ message, remedy, suggestion, fix },
      })),
    related: [...related.values()].flatMap(([file]) =>
      file ? { path: file.path, reason: redact(file.reason) } : [],
    ),
    not_checked: [
      ...change.review.dropped,
      ...notes.map(noteOf),
      ...(related_files ? [] : [RELATED_ARE_OFF]),
    ],
  };
}

export function joinedAdvice(all: Advice[]): Advice {
  const findings = all.flatMap((it) => it.findings);
  return {
    specs: all.flatMap((it) => it.specs),
    findings: [...findings.filter(isBlocker), ...findings.filter((it) => !isBlocker(it))],
    related: all.flatMap((it) => it.related),
    not_checked: [...new Set(all.flatMap((it) => it.not_checked))],
  };
}

/** Silence must mean a pass. Related files are no part of the verdict. */
export function hasAdvice({ findings, related, not_checked }: Advice): boolean {
  return findings.length + related.length > 0 || not_checked.some((it) => it !== RELATED_ARE_OFF);
}

function findingLine(finding: AdvisedConcern): string {
  const { severity, rule, id, location, title, message, remedy } = finding;
  const place = location ? `${location.path}:${location.line} ` : '';
  const said = shortened(`${title}. ${message}`, MAX_FINDING_LENGTH);
  return oneLine(`- ${severity} ${place}(${rule}, ${id}) ${said} Do: ${remedy}`);
}

function heading({ specs, findings }: Advice): string {
  const blockers = findings.filter(isBlocker).length;
  const warnings = findings.filter(({ severity }) => severity === 'WARN').length;
  const named = specs.length > MAX_NAMED_SPECS ? `${specs.length} specs` : specs.join(', ');
  const counts = `${counted(blockers, 'blocker')}, ${counted(warnings, 'warning')}`;
  return oneLine(`Pre-Gauntlet checked ${named || 'no spec'} against the repository: ${counts}.`);
}

export function relatedLines(related: Advice['related']): string[] {
  return related.map(({ path, reason }) => shortened(oneLine(`- ${path}: ${reason}`), 250));
}

export function noteLines(notes: Advice['not_checked']): string[] {
  return firstOf(notes, MAX_NOTES, (rest) => `${rest} more.`).map((note) =>
    shortened(oneLine(`Not checked: ${note}`), MAX_NOTE_LENGTH),
  );
}

/** Plain text that fits every agent's limit. It leaves out the mildest findings, and says so. */
export function renderAdvice(advice: Advice, opening: string[] = []): string {
  const { findings, related, not_checked } = advice;
  const ending = [
    ...(findings.length > 0 ? [CLOSING] : []),
    ...(related.length > 0 ? ['Files that the spec does not name, and the work may touch:'] : []),
    ...relatedLines(related.slice(0, MAX_RELATED)),
    ...noteLines(not_checked),
  ];
  const render = (lines: string[]): string => {
    const rest = findings.length - lines.length;
    const more = rest > 0 ? [`- and ${rest} more, which are listed once these are repaired.`] : [];
    return [...opening, heading(advice), ...lines, ...more, ...ending].join('\n');
  };
  const lines: string[] = [];
  for (const line of findings.map(findingLine)) {
    if (Buffer.byteLength(render([...lines, line])) > MAX_BYTES) break;
    lines.push(line);
  }
  return render(lines);
}

/** For an agent that gets no text beside the data, so the data says what the text would. */
export function adviceData(advice: Advice): Record<string, unknown> {
  const findings = advice.findings.slice(0, MAX_FINDINGS_IN_DATA);
  return {
    summary: heading(advice),
    ...advice,
    findings,
    more_findings: advice.findings.length - findings.length,
    ...(findings.length > 0 && { instruction: CLOSING }),
  };
}

/** One line for the person who works with the agent. Null without a blocker. */
export function blockerNotice({ findings }: Advice): string | null {
  const blockers = findings.filter(isBlocker);
  if (blockers.length === 0) return null;
  const named = blockers.map(({ id, title, location }) => {
    const place = location ? `${basename(location.path)}:${location.line}, ` : '';
    return `${shortened(title, MAX_NOTE_LENGTH)} (${place}${id})`;
  });
  const list = firstOf(named, MAX_NOTICED_BLOCKERS, (rest) => `and ${rest} more`).join('; ');
  return oneLine(`Pre-Gauntlet still finds ${counted(blockers.length, 'blocker')}: ${list}.`);
}
