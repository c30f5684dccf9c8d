import {
  type Concern,
  concernId,
  type Evidence,
  SEVERITIES,
  type Severity,
} from '../core/concern.js';
import { sha256 } from '../core/digest.js';
import { flatMapAsync } from '../core/group.js';
import { shortened } from '../core/wording.js';
import type { Context } from '../facts/context.js';
import { formerNames } from '../facts/specs/former-names.js';
import { quotedLine } from '../rules/evidence.js';
import type { Finding, Rule, RuleContext } from '../rules/rule.js';
import { fixOf, joinedFix } from './fix.js';
import { gradeOf, settingOf } from './grade.js';
import { type Graded, groupsOf, standingFor } from './groups.js';

/** A finding that became milder than its rule, or was dropped. */
export interface Lowered {
  rule: string;
  finding: Finding;
  why: string;
}

export type EngineContext = RuleContext & { lowered: Lowered[] };

const MAX_NAME_LENGTH = 500;
const MAX_TEXT_LENGTH = 4000;
const MAX_EXCERPT_LENGTH = 30_000;

/** A finding at a line quotes it. Every blocker has evidence, even where only a setting made it one. */
function evidenceOf(
  rule: Rule,
  finding: Finding,
  severity: Severity,
  context: Context,
): Evidence[] {
  const { at, spec, subject, message } = finding;
  const document = context.specs.find((it) => it.document.path === spec)?.document;
  const evidence = [
    at && document ? quotedLine(document, at.line) : [],
    finding.evidence ?? [],
  ].flat();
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
  finding: Finding,
  { severity, note, isMarked }: Graded['grade'],
  context: Context,
): Promise<Concern> {
  const { spec = null, subject, at } = finding;
  const { redact } = context.request;
  const { hash, aliases } = hashesOf(rule, finding, context);
  const path = spec ?? finding.file;
  // Redaction comes first: it would not recognise a secret that was cut in half.
  const safe = (text: string, maxLength: number): string => shortened(redact(text), maxLength);
  return {
    id: concernId(hash),
    hash,
    aliases,
    rule: rule.name,
    severity,
    category: rule.category,
    spec,
    subject: safe(subject, MAX_NAME_LENGTH),
    title: safe(finding.title, MAX_NAME_LENGTH),
    message: safe(finding.message + note, MAX_TEXT_LENGTH),
    location: path === undefined ? null : { path, line: at?.line ?? finding.line ?? 1 },
    remedy: safe(finding.remedy, MAX_TEXT_LENGTH),
    suggestion: finding.suggestion ? redact(finding.suggestion) : null,
    fix: isMarked ? undefined : await fixOf(finding, context),
    evidence_refs: evidenceOf(rule, finding, severity, context).map(
      ({ type, source, excerpt }) => ({
        type,
        source: safe(source, MAX_NAME_LENGTH),
        excerpt: safe(excerpt, MAX_EXCERPT_LENGTH),
      }),
    ),
    routine: finding.routine,
    links: finding.links,
    drift: finding.drift ?? null,
    project: finding.project ?? null,
    ignoredInline: isMarked,
    cause: finding.cause,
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

/** Turns the rules' findings into concerns: graded, redacted and with their ids. */
export function runRules(rules: readonly Rule[], context: EngineContext): Promise<Concern[]> {
  return flatMapAsync(rules, async (rule) => {
    if (settingOf(rule, context) === 'OFF') return [];
    const lower = (finding: Finding, why: string): void =>
      void context.lowered.push({ rule: rule.name, finding, why });
    const graded = (await rule.check(context)).flatMap((finding) => {
      const { severity, ...grade } = gradeOf(rule, finding, context);
      if (grade.why !== null) lower(finding, grade.why);
      return severity ? { finding, grade: { ...grade, severity } } : [];
    });
    return flatMapAsync(groupsOf(graded), async ({ first: { finding, grade }, others }) => {
      for (const other of others)
        lower(other, `the concern about ${finding.subject} stands for it`);
      return [await toConcern(rule, standingFor(finding, others), grade, context)];
    });
  });
}

/** A decision on a concern that has merged into another passes to that one. */
function merged(first: Concern, later: Concern): Concern {
  const aliases = new Set([...first.aliases, later.hash, ...later.aliases]);
  aliases.delete(first.hash);
  return { ...first, aliases: [...aliases], fix: joinedFix(first.fix, later.fix) };
}

/**
 * Gravest first. One cause is one concern: the gravest and first stands for the other lines with
 * its fault, and for what other rules say of it.
 */
export function inOrder(concerns: Concern[]): Concern[] {
  const unique = new Map<string, Concern>();
  const causes = new Map<string, Concern>();
  for (const concern of concerns.toSorted(byGravityThenPlace)) {
    const cause = JSON.stringify([concern.spec, concern.cause ?? concern.hash]);
    const lead = causes.get(cause) ?? concern;
    causes.set(cause, lead);
    const { hash } = lead.rule === concern.rule ? concern : lead;
    const first = unique.get(hash);
    unique.set(hash, first ? merged(first, concern) : concern);
  }
  return [...unique.values()];
}
