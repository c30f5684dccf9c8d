import type { Consultation } from '../consultation.js';
import { type Objection, parseCritique, withInstructions } from '../critique.js';
import type { Auction, Remark } from './outcome.js';
import { quoteFinder, quoteFindersFor } from '../quotes.js';
import type { Redact } from '../../core/redaction.js';
import { shortened } from '../../core/wording.js';
import { markdownBlock } from '../../report/escape.js';
import type { Grounds } from './grounds.js';
import { BUILDER, CRITIC, JUDGE } from './prompts.js';
import { parseJudgement, parsePlan } from './replies.js';

/** What every role in one debate shares. */
export interface Floor {
  grounds: Grounds;
  consultation: Consultation;
  redact: Redact;
  instructions: string | undefined;
  guidance: string | undefined;
}

export interface Draft {
  text: string;
  remarks: Remark[];
}

function exhibit(heading: string, text: string): string {
  return `# ${heading}\n${markdownBlock(text)}`;
}

function listed(heading: string, remarks: readonly Remark[]): string {
  const lines = remarks.map(
    ({ severity, title, message }) => `${severity}: ${title}\n  ${message}`,
  );
  return exhibit(heading, lines.join('\n') || 'None.');
}

function ask<Answer>(
  { consultation, grounds, guidance, instructions, redact }: Floor,
  system: string,
  sections: string[],
  parse: (reply: string) => Answer | undefined,
): Promise<Answer> {
  const steer = guidance ? [`# Guidance from the maintainers\n${redact(guidance)}`] : [];
  return consultation.ask({
    system: withInstructions(system, instructions),
    text: [grounds.context.trimEnd(), ...steer, ...sections].join('\n\n'),
    parse,
  });
}

/** Gives the Builder's draft with what the rules say of it. */
async function build(floor: Floor, sections: string[]): Promise<Draft> {
  const text = await ask(floor, BUILDER, sections, parsePlan);
  return { text: floor.redact(text), remarks: await floor.grounds.check(text) };
}

export function propose(floor: Floor, approach = ''): Promise<Draft> {
  return build(floor, [`Write the plan for the proposed spec. ${approach}`.trim()]);
}

export function revise(floor: Floor, { text, remarks }: Draft): Promise<Draft> {
  return build(floor, [
    exhibit('Your last draft', text),
    listed('Findings on it', remarks),
    'Revise the plan.',
  ]);
}

export async function judge(floor: Floor, drafts: readonly Draft[]): Promise<Auction> {
  const sections = drafts.flatMap(({ text, remarks }, index) => [
    exhibit(`Plan ${index + 1}`, text),
    listed(`The program's findings on plan ${index + 1}`, remarks),
  ]);
  const { winner, reason } = await ask(floor, JUDGE, sections, (reply) =>
    parseJudgement(reply, drafts.length),
  );
  return { winner, reason: shortened(floor.redact(reason), 600) };
}

async function withRealQuotes(
  { grounds: { spec, merged, context }, redact }: Floor,
  draft: string,
  objections: Objection[],
): Promise<Objection[]> {
  const texts = [draft, redact(spec.text)].map(quoteFinder);
  const shown = [...texts, quoteFinder(context)];
  const files = await quoteFindersFor(
    objections.map(({ path }) => path),
    merged,
    redact,
  );
  return objections.filter(({ spec_quote, path, code_quote }) => {
    if (!texts.some((find) => find(spec_quote))) return false;
    if (code_quote === '') return true;
    return path === '' ? shown.some((find) => find(code_quote)) : files.get(path)?.(code_quote);
  });
}

export async function criticise(
  floor: Floor,
  draft: Draft,
  lastBlockers: readonly Remark[],
): Promise<Remark[]> {
  const own = lastBlockers.filter(({ from }) => from === 'Critic');
  const sections = [
    ...(own.length > 0 ? [listed('Your blockers of the last round', own)] : []),
    exhibit('The draft', draft.text),
    listed("The program's findings on it", draft.remarks),
  ];
  const objections = await ask(floor, CRITIC, sections, parseCritique);
  const kept = await withRealQuotes(floor, draft.text, objections);
  floor.consultation.usage.dropped_findings += objections.length - kept.length;
  return kept.map(({ severity, title, message, spec_quote }) => ({
    severity,
    from: 'Critic',
    title: shortened(floor.redact(title), 200),
    message: shortened(floor.redact(message), 1000),
    key: floor.redact(`${title} ${spec_quote}`).toLowerCase().replace(/\s+/g, ' '),
  }));
}
