import type { ModelSession } from '../session.js';
import { type Objection, parseCritique, withInstructions } from '../critique.js';
import type { Auction, Remark } from './outcome.js';
import { findCodeQuote, findQuote } from '../quotes.js';
import type { Redact } from '../../core/redaction.js';
import { shortened } from '../../core/wording.js';
import { markdownBlock } from '../../report/escape.js';
import type { DebateContext } from './context.js';
import { BUILDER, CRITIC, JUDGE } from './prompts.js';
import { parseJudgement, parsePlan } from './replies.js';

const MAX_DECLARATION_CHARS = 12_000;

/** What every role in one debate shares. */
export interface DebateSetup extends DebateContext {
  session: ModelSession;
  redact: Redact;
  instructions: string | undefined;
  guidance: string | undefined;
}

export interface Draft {
  text: string;
  remarks: Remark[];
}

function section(heading: string, text: string): string {
  return `# ${heading}\n${markdownBlock(text)}`;
}

function listed(heading: string, remarks: readonly Remark[]): string {
  const lines = remarks.map(
    ({ severity, title, message }) => `${severity}: ${title}\n  ${message}`,
  );
  return section(heading, lines.join('\n') || 'None.');
}

function ask<Answer>(
  { session, context, guidance, instructions, redact }: DebateSetup,
  system: string,
  sections: string[],
  parse: (reply: string) => Answer | undefined,
): Promise<Answer> {
  const steer = guidance ? [`# Guidance from the maintainers\n${redact(guidance)}`] : [];
  return session.ask({
    system: withInstructions(system, instructions),
    text: [context.trimEnd(), ...steer, ...sections].join('\n\n'),
    parse,
  });
}

/** Gives the Builder's draft with what the rules say of it. */
async function build(setup: DebateSetup, sections: string[]): Promise<Draft> {
  const text = await ask(setup, BUILDER, sections, parsePlan);
  return { text: setup.redact(text), remarks: await setup.check(text) };
}

export function propose(setup: DebateSetup, approach = ''): Promise<Draft> {
  return build(setup, [`Write the plan for the proposed spec. ${approach}`.trim()]);
}

export function revise(setup: DebateSetup, { text, remarks }: Draft): Promise<Draft> {
  return build(setup, [
    section('Your last draft', text),
    listed('Findings on it', remarks),
    'Revise the plan.',
  ]);
}

export async function judge(setup: DebateSetup, drafts: readonly Draft[]): Promise<Auction> {
  const sections = drafts.flatMap(({ text, remarks }, index) => [
    section(`Plan ${index + 1}`, text),
    listed(`The program's findings on plan ${index + 1}`, remarks),
  ]);
  const parse = (reply: string): Auction | undefined => parseJudgement(reply, drafts.length);
  const { winner, reason } = await ask(setup, JUDGE, sections, parse);
  return { winner, reason: shortened(setup.redact(reason), 600) };
}

/** A quote of code that names no file may be from anything that the Critic was shown. */
async function hasRealQuotes(setup: DebateSetup, draft: string, it: Objection): Promise<boolean> {
  const texts = [draft, setup.redact(setup.spec.text)];
  if (!texts.some((text) => findQuote(text, it.spec_quote))) return false;
  if (it.code_quote === '') return true;
  if (it.path !== '') return (await findCodeQuote(it, setup)) !== undefined;
  return [...texts, setup.context].some((text) => findQuote(text, it.code_quote));
}

export async function criticise(
  setup: DebateSetup,
  draft: Draft,
  earlierBlockers: readonly Remark[],
): Promise<Remark[]> {
  const byKey = new Map(earlierBlockers.map((blocker) => [blocker.key, blocker]));
  const own = [...byKey.values()].filter(({ from }) => from === 'Critic');
  const declarations = shortened(
    setup.redact(await setup.declarations(draft.text)),
    MAX_DECLARATION_CHARS,
  );
  const sections = [
    ...(declarations
      ? [section('How the repository declares what the draft names', declarations)]
      : []),
    ...(own.length > 0 ? [listed('Your blockers of earlier rounds', own)] : []),
    section('The draft', draft.text),
    listed("The program's findings on it", draft.remarks),
  ];
  const objections = await ask(setup, CRITIC, sections, parseCritique);
  const isReal = await Promise.all(objections.map((it) => hasRealQuotes(setup, draft.text, it)));
  const kept = objections.filter((_, index) => isReal[index]);
  setup.session.usage.dropped_findings += objections.length - kept.length;
  return kept.map(({ severity, title, message, spec_quote }) => ({
    severity,
    from: 'Critic',
    title: shortened(setup.redact(title), 200),
    message: shortened(setup.redact(message), 1000),
    key: setup.redact(`${title} ${spec_quote}`).toLowerCase().replace(/\s+/g, ' '),
  }));
}
