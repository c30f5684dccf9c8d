import { SEVERITIES, type Severity } from '../core/concern.js';
import { matchGlobs, type PathTest } from '../core/globs.js';
import type { Context } from '../facts/context.js';
import type { CheckedSpec } from '../facts/specs/checked.js';
import { isGuessed } from '../facts/specs/select.js';
import { isClosed, progressOf, workTasks } from '../facts/work/progress.js';
import type { Finding, Rule } from '../rules/rule.js';
import type { Item } from '../spec/spec.js';
import { isMeant } from '../spec/steps.js';

/** What becomes of a finding. */
export interface Grade {
  /** Null if it is dropped. */
  severity: Severity | null;
  /** Why it is milder than its rule, if it is. */
  why: string | null;
  /** What its message should add. */
  note: string;
  /** The author's marker has made it a note. */
  isMarked: boolean;
}

/** The gravest that a finding may be, and why. */
type Limit = Pick<Grade, 'severity'> & { why: string; note?: string };

const ONLY_GUESSED: Limit = {
  severity: 'WARN',
  why: 'the document is only guessed to be a spec',
  note: ' It does not block until `specs` in the settings names the document.',
};
const MARKER_REFUSED = ' The marker lifts no blocker, as `allow_self_override` is off.';

export function settingOf(rule: Rule, { settings }: Context): Severity | 'OFF' | undefined {
  return settings.severity[rule.name] ?? settings.severity[rule.severityFollows ?? ''];
}

function mildness({ severity }: Pick<Grade, 'severity'>): number {
  return severity === null ? SEVERITIES.length : SEVERITIES.indexOf(severity);
}

/** Nobody acts on a plan once its work is done, unless its boxes are kept and this one is open. */
function limitByProgress({ at }: Finding, spec: CheckedSpec, context: Context): Limit | undefined {
  const { state, isClaimed, documents } = context.ask(progressOf)(spec);
  if (at && isClosed(spec, context)) return { severity: null, why: 'the spec is finished' };
  if (state === 'proposed')
    return at && isClaimed ? { severity: 'WARN', why: 'the spec says that it is done' } : undefined;
  const isStillOpen =
    state === 'carried-out' &&
    at?.task?.ticked === false &&
    workTasks(documents).some(({ ticked }) => ticked);
  return { severity: spec.named || isStillOpen ? 'WARN' : 'INFO', why: 'the work is carried out' };
}

function limitsOfLine(at: Item, spec: CheckedSpec): (Limit | false)[] {
  return [
    !isMeant(at) && { severity: null, why: 'the line is done, or is not meant' },
    !spec.addedLines.has(at.line) && {
      severity: spec.named ? 'WARN' : 'INFO',
      why: 'base already has the line',
    },
  ];
}

/** Whether the finding would not be raised but for a document that was only guessed to be a spec. */
function restsOnGuess(rule: Rule, { spec: path }: Finding, context: Context): boolean {
  if (path === undefined && rule.category === 'CONFIG') return false;
  const about = context.specs.filter(({ document }) => (path ?? document.path) === document.path);
  if (about.length > 0) return about.every((spec) => isGuessed(context, spec));
  const isUnreadable = context.unreadable.some((it) => it.path === path);
  return path !== undefined && context.reader.isGuess(path) && !isUnreadable;
}

function ignoredPaths({ settings }: Context): PathTest {
  return matchGlobs(settings.ignore_paths);
}

/** The one place that decides how grave a finding is: as grave as its least sure part allows. */
export function gradeOf(rule: Rule, finding: Finding, context: Context): Grade {
  const { at, path, atMost, doubt } = finding;
  const { settings, specs, ask } = context;
  const setting = settingOf(rule, context);
  const spec = specs.find(({ document }) => document.path === finding.spec);
  const limits: (Limit | false | undefined)[] = [
    path !== undefined &&
      ask(ignoredPaths)(path) && { severity: null, why: '`ignore_paths` has it' },
    spec && (at ?? finding.lapses) && limitByProgress(finding, spec, context),
    ...(spec && at ? limitsOfLine(at, spec) : []),
    doubt !== undefined && { severity: 'WARN', why: doubt },
    atMost && { severity: atMost, why: 'its rule finds it no graver' },
    finding.isUnproven &&
      !setting && { severity: 'INFO', why: 'its kind has not earned a warning' },
    restsOnGuess(rule, finding, context) && ONLY_GUESSED,
  ];
  const own = { severity: setting === 'OFF' ? null : (setting ?? rule.severity), why: null };
  const { severity, why, note } = limits.reduce<Omit<Limit, 'why'> & Pick<Grade, 'why'>>(
    (mildest, limit) => (limit && mildness(limit) > mildness(mildest) ? limit : mildest),
    own,
  );
  const grade = { severity, why, note: note ?? '', isMarked: false };
  const hasMarker = settings.inline_ignores && at && spec?.document.ignoredLines.has(at.line);
  if (!hasMarker || severity === null) return grade;
  // The marker is the author's own `ignore`.
  if (severity === 'BLOCKER' && !settings.allow_self_override)
    return { ...grade, note: MARKER_REFUSED };
  return { severity: 'INFO', why: 'the line has the ignore marker', note: '', isMarked: true };
}
