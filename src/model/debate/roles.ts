import { markdownBlock } from '../../core/escape.js';
import type { Tool } from '../../core/ports/model.js';
import type { Redact } from '../../core/redaction.js';
import { shortened } from '../../core/wording.js';
import type { SpecDocument } from '../../spec/spec.js';
import { supportOf } from '../evidence.js';
import { withInstructions } from '../instructions.js';
import { findQuote } from '../quotes.js';
import type { ModelSession } from '../session.js';
import type { ModelFiles } from '../tools/files.js';
import { toolsOver } from '../tools/index.js';
import { type Objection, parseCritique } from './critique.js';
import type { Auction, Remark } from './outcome.js';
import { BUILDER, CRITIC, JUDGE } from './prompts.js';
import { parseJudgement, parsePlan } from './replies.js';

const MAX_DECLARATION_CHARS = 12_000;

/** The facts that both sides argue from. */
export interface DebateContext {
  spec: SpecDocument;
  /** The model context, with the spec, the files that it names and `STATE.md`. */
  context: string;
  files: ModelFiles;
  /** What the rules say of a draft. */
  check(draft: string): Promise<Remark[]>;
  /** How the repository declares what a draft names. */
  declarations(draft: string): Promise<string>;
}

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
  { session, spec, context, guidance, instructions, redact }: DebateSetup,
  system: string,
  sections: string[],
  parse: (reply: string) => Answer | undefined,
  tools?: Tool[],
): Promise<Answer> {
  const steer = guidance ? [`# Guidance from the maintainers\n${redact(guidance)}`] : [];
  return session.ask({
    subject: spec.path,
    tools,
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
async function hasEvidence(setup: DebateSetup, draft: string, it: Objection): Promise<boolean> {
  const { files, spec, context, redact } = setup;
  const texts = [draft, redact(spec.text)];
  if (!texts.some((text) => findQuote(text, it.spec_quote))) return false;
  const given = new Map([['', [...texts, context].join('\n')]]);
  return !('why' in (await supportOf({ files, given, own: new Set([spec.path]) }, it)));
}

export async function criticise(
  setup: DebateSetup,
  draft: Draft,
  earlierBlockers: readonly Remark[],
): Promise<Remark[]> {
  const byKey = new Map(earlierBlockers.map((blocker) => [blocker.key, blocker]));
  const own = [...byKey.values()].filter(({ from }) => from === 'Critic');
  const declared = shortened(
    setup.redact(await setup.declarations(draft.text)),
    MAX_DECLARATION_CHARS,
  );
  const sections = [
    ...(declared ? [section('How the repository declares what the draft names', declared)] : []),
    ...(own.length > 0 ? [listed('Your blockers of earlier rounds', own)] : []),
    section('The draft', draft.text),
    listed("The program's findings on it", draft.remarks),
  ];
  const objections = await ask(setup, CRITIC, sections, parseCritique, toolsOver(setup.files));
  const isReal = await Promise.all(objections.map((it) => hasEvidence(setup, draft.text, it)));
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
