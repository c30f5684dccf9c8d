import {
  type Concern,
  concernId,
  type Evidence,
  SEVERITIES,
  type Severity,
} from '../core/concern.js';
import { sha256 } from '../core/digest.js';
import { matchGlobs } from '../core/globs.js';
import { flatMapAsync } from '../core/group.js';
import { shortened } from '../core/wording.js';
import type { Context } from '../facts/context.js';
import { formerNames } from '../facts/specs/former-names.js';
import { quotedLine } from '../rules/evidence.js';
import type { Finding, Rule, RuleContext } from '../rules/rule.js';
import { isMeant } from '../spec/steps.js';
import { ceilingOfLine, mildest, restsOnGuess } from './ceiling.js';
import { fixOf, joinedFix } from './fix.js';

const ONLY_GUESSED = ' It does not block until `specs` in the settings names the document.';
const MARKER_REFUSED = ' The marker lifts no blocker, as `allow_self_override` is off.';
const MAX_NAME_LENGTH = 500;
const MAX_TEXT_LENGTH = 4000;
const MAX_EXCERPT_LENGTH = 30_000;

function configuredSeverity(rule: Rule, { settings }: Context): Severity | 'OFF' {
  const followed =
    rule.severityFollows === undefined ? undefined : settings.severity[rule.severityFollows];
  return settings.severity[rule.name] ?? followed ?? rule.severity;
}

function withLine(finding: Finding, context: Context): Finding & { isMarked?: boolean } {
  const { specs, settings } = context;
  const { at, evidence = [] } = finding;
  const spec = specs.find(({ document }) => document.path === finding.spec);
  if (!at || !spec) return finding;
  const isMarked = settings.inline_ignores && spec.document.ignoredLines.has(at.line);
  return {
    ...finding,
    line: at.line,
    evidence: [quotedLine(spec.document, at.line), ...evidence],
    atMost: mildest(finding.atMost, ceilingOfLine(at, spec, context)),
    isMarked,
  };
}

/** Every blocker has evidence, even where only a setting made it one. */
function evidenceOf(rule: Rule, finding: Finding, severity: Severity): Evidence[] {
  const { evidence = [], spec, subject, message } = finding;
  if (evidence.length > 0 || severity !== 'BLOCKER') return evidence;
  const type = rule.category === 'GIT' ? 'GIT_LOG' : 'FILE_CONTENT';
  return [{ type, source: spec ?? subject, excerpt: message }];
}

function hashesOf(
  rule: Rule,
  finding: Finding,
  context: Context,
): Pick<Concern, 'hash' | 'aliases'> {
  const hashOf = ({ spec, subject, fingerprint = '' }: Finding): string =>
    sha256(JSON.stringify([rule.name, spec ?? null, subject, fingerprint]));
  const hash = hashOf({ ...finding, ...finding.identity });
  const aliases = [finding.identity ?? {}, ...(finding.aliases ?? [])]
    .map((alias) => ({ ...finding, ...alias }))
    .flatMap((same) => [
      same,
      ...formerNames(same.spec, context).map((spec) => ({ ...same, spec })),
    ])
    .map(hashOf);
  return { hash, aliases: [...new Set(aliases)].filter((alias) => alias !== hash) };
}

async function toConcern(
  rule: Rule,
  reported: Finding,
  severity: Severity,
  context: Context,
): Promise<Concern> {
  const { isMarked = false, ...finding } = withLine(reported, context);
  const { spec = null, subject } = finding;
  const { redact } = context.request;
  const { hash, aliases } = hashesOf(rule, finding, context);
  const path = spec ?? finding.file;
  const isSpared =
    mildest(severity, finding.atMost) === 'BLOCKER' && restsOnGuess(rule, finding, context);
  const unmarked = mildest(severity, finding.atMost, isSpared && 'WARN');
  // The marker is the author's own `ignore`.
  const isRefused = isMarked && unmarked === 'BLOCKER' && !context.settings.allow_self_override;
  const ignoredInline = isMarked && !isRefused;
  const graded = ignoredInline ? 'INFO' : unmarked;
  const note = isRefused ? MARKER_REFUSED : isSpared && !ignoredInline ? ONLY_GUESSED : '';
  // Redaction comes first: it would not recognise a secret that was cut in half.
  const safe = (text: string, maxLength: number): string => shortened(redact(text), maxLength);
  return {
    id: concernId(hash),
    hash,
    aliases,
    rule: rule.name,
    severity: graded,
    category: rule.category,
    spec,
    subject: safe(subject, MAX_NAME_LENGTH),
    title: safe(finding.title, MAX_NAME_LENGTH),
    message: safe(finding.message + note, MAX_TEXT_LENGTH),
    location: path === undefined ? null : { path, line: finding.line ?? 1 },
    remedy: safe(finding.remedy, MAX_TEXT_LENGTH),
    suggestion: finding.suggestion ? redact(finding.suggestion) : null,
    fix: isMarked ? undefined : await fixOf(finding, context),
    evidence_refs: evidenceOf(rule, finding, graded).map(({ type, source, excerpt }) => ({
      type,
      source: safe(source, MAX_NAME_LENGTH),
      excerpt: safe(excerpt, MAX_EXCERPT_LENGTH),
    })),
    routine: finding.routine,
    links: finding.links,
    drift: finding.drift ?? null,
    project: finding.project ?? null,
    ignoredInline,
  };
}

function byGravityThenPlace(one: Concern, other: Concern): number {
  const [path, otherPath] = [one.location?.path ?? '', other.location?.path ?? ''];
  return (
    SEVERITIES.indexOf(one.severity) - SEVERITIES.indexOf(other.severity) ||
    Number(path > otherPath) - Number(path < otherPath) ||
    (one.location?.line ?? 0) - (other.location?.line ?? 0)
  );
}

/** The one place where findings get their ignores, severity, redaction and ids. */
export function runRules(rules: readonly Rule[], context: RuleContext): Promise<Concern[]> {
  const isIgnored = matchGlobs(context.settings.ignore_paths);
  return flatMapAsync(rules, async (rule) => {
    const severity = configuredSeverity(rule, context);
    if (severity === 'OFF') return [];
    const concerns = (await rule.check(context))
      .filter(({ path, at }) => (path === undefined || !isIgnored(path)) && (!at || isMeant(at)))
      .map((finding) => toConcern(rule, finding, severity, context));
    return Promise.all(concerns);
  });
}

/** Gravest first. Of several lines with one fault, the gravest and first stands for all. */
export function inOrder(concerns: Concern[]): Concern[] {
  const unique = new Map<string, Concern>();
  for (const concern of concerns.toSorted(byGravityThenPlace)) {
    const first = unique.get(concern.hash);
    unique.set(
      concern.hash,
      first ? { ...first, fix: joinedFix(first.fix, concern.fix) } : concern,
    );
  }
  return [...unique.values()];
}
