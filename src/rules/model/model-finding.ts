import type { Concern, Evidence } from '../../core/concern.js';
import { counted } from '../../core/wording.js';
import type { Context } from '../../facts/context.js';
import { hasLine, linesIn } from '../../model/quotes.js';
import type { VerifiedFinding } from '../../model/review/result.js';
import { reviewOf } from '../../model/review/review.js';
import { lineEvidence } from '../evidence.js';
import type { Finding, Rule } from '../rule.js';

/** A shorter line, such as a closing brace, could stand in any finding. */
const MIN_DISTINCT_LINE = 20;

const CONSEQUENCES = {
  silent: 'Otherwise the work could seem done and be wrong',
  stuck: 'Otherwise whoever carries this out would have to stop and decide',
  slip: 'The compiler or a test would show this at once',
};

/** The name that a concern is about: a file's name without its extension, or the last word. */
function nameIn({ subject }: Concern): string | undefined {
  return subject
    .replace(/(?<=\/.+)\.\w+$/, '')
    .match(/[\w-]{3,}/g)
    ?.at(-1);
}

/** Drift is about another time, and the name of a file that exists may be in any message. */
function isSaidBy(concern: Concern, finding: VerifiedFinding, { merged }: Context): boolean {
  const { spec, title, message, absent, inSpec } = finding;
  const name = nameIn(concern);
  if (concern.spec !== spec || concern.category === 'GIT' || name === undefined) return false;
  const has = (text: string): boolean => text.match(/[\w-]+/g)?.includes(name) ?? false;
  const isFile = merged.entries.has(concern.subject);
  if (!isFile && has(absent)) return true;
  const isOnItsLine = hasLine(inSpec, concern.location?.line ?? 0);
  return isOnItsLine && (has(title) || (!isFile && has(message)));
}

/** Only the spec's own words, so that a decision outlives other wording and other code. */
function keysOf({ inSpec }: VerifiedFinding): string[] {
  return linesIn(inSpec)
    .map((line) => line.replace(/\[[ x]\]/i, '').trim())
    .filter((line, index) => index === 0 || line.length >= MIN_DISTINCT_LINE);
}

/** The identity under which released ledgers hold their decisions. */
function bothQuotesOf({ spec, path, inSpec, inCode }: VerifiedFinding): string {
  return [spec, inSpec.text, path, inCode?.text].join('\n');
}

function evidenceOf({ spec, path, absent, inSpec, inCode, searched }: VerifiedFinding): Evidence[] {
  const evidence = [lineEvidence(spec, inSpec.line, inSpec.text)];
  if (inCode) evidence.push(lineEvidence(path, inCode.line, inCode.text));
  if (!searched) return evidence;
  const unread = searched.unread > 0 ? `; ${searched.unread} more could not be read` : '';
  const excerpt = `${absent}: in none of ${counted(searched.files, 'text file')}${unread}`;
  return [...evidence, { type: 'COMMAND_OUTPUT', source: 'A search of the repository', excerpt }];
}

function toFinding(finding: VerifiedFinding, index: number, all: VerifiedFinding[]): Finding[] {
  const { spec, path, absent, title, message, cost, inSpec, inCode } = finding;
  const earlier = all.slice(0, index).filter((other) => other.spec === spec);
  const onItsLine = earlier.filter((other) => keysOf(other)[0] === keysOf(finding)[0]);
  if (onItsLine.some((other) => other.title === title)) return [];
  const withItsQuotes = earlier.filter((other) => bothQuotesOf(other) === bothQuotesOf(finding));
  const [identity, ...aliases] = keysOf(finding).map((key) => ({
    subject: '',
    fingerprint: `${key}\n${onItsLine.length}`,
  }));
  const compared = inCode ? `\`${path}:${inCode.line}\`` : 'the repository';
  return [
    {
      subject: inCode ? path : absent,
      path: inCode ? path : absent,
      spec,
      line: inSpec.line,
      title,
      message: message || title,
      remedy: `Compare the line with ${compared}, and correct what is wrong. ${CONSEQUENCES[cost]}.`,
      evidence: evidenceOf(finding),
      identity,
      aliases: [...aliases, { fingerprint: `${bothQuotesOf(finding)}\n${withItsQuotes.length}` }],
      atMost: cost === 'slip' ? 'INFO' : finding.neverBlocks ? 'WARN' : undefined,
    },
  ];
}

export const modelFinding: Rule = {
  name: 'MODEL_FINDING',
  category: 'CONTEXT',
  severity: 'WARN',
  standing: 'earned',
  phase: 'last',
  docs: {
    summary: 'The review found a fault in the spec or in its code, and the evidence holds.',
    description:
      'Needs a [review](review.md). A finding counts only if its quotes are found, and what it calls absent is not. One that would go unnoticed or stop the work is a warning, and blocks where `severity` sets this rule to BLOCKER. A slip that the compiler would show is a note. OFF turns the review off and keeps the debate.',
    wrong: 'Add `customer_email` to `orders`.\n\n-- db/schema.sql\n  buyer_email text not null,',
    right: 'Send the receipt to `orders.buyer_email`.',
  },
  async check(context) {
    const { findings } = await context.ask(reviewOf);
    const isNew = (finding: VerifiedFinding): boolean =>
      !context.raised.some((concern) => isSaidBy(concern, finding, context));
    return findings.filter(isNew).flatMap(toFinding);
  },
};
