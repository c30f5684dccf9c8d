import { flatMapAsync } from '../../core/group.js';
import type { Redact } from '../../core/redaction.js';
import { shortened } from '../../core/wording.js';
import {
  type EvidenceSource,
  findCited,
  findSeen,
  supportOf,
  type Unfounded,
} from '../evidence.js';
import { hasLine, isSameQuote } from '../quotes.js';
import { byCost, type ModelFinding, type ReviewReply } from './reply.js';
import type { VerifiedFinding } from './result.js';

const MAX_FINDINGS = 20;

export interface ReviewSource extends EvidenceSource {
  /** The paths of the specs under review. `given` has their texts. */
  specs: readonly string[];
}

function placeInSpecs(
  { specs, given, files }: ReviewSource,
  finding: ModelFinding,
): Pick<VerifiedFinding, 'spec' | 'inSpec'> | undefined {
  for (const spec of [finding.spec, ...specs].filter((path) => specs.includes(path))) {
    const inSpec = findSeen(given.get(spec) ?? '', finding.spec_quote, files);
    if (inSpec) return { spec, inSpec };
  }
  return undefined;
}

async function verify(
  source: ReviewSource,
  finding: ModelFinding,
): Promise<VerifiedFinding | Unfounded> {
  const { path, spec_quote, code_quote, absent } = finding;
  const place = placeInSpecs(source, finding);
  if (!place) return { why: 'its `spec_quote` is not in the spec' };
  const onlyRepeats = path === place.spec && isSameQuote(spec_quote, code_quote);
  if (absent === '' && (code_quote === '' || onlyRepeats)) {
    return { why: 'it has no evidence beside its `spec_quote`' };
  }
  const support = await supportOf(source, finding);
  return 'why' in support ? support : { ...finding, ...place, ...support };
}

/** The findings whose evidence holds now. */
export function stillTrue(
  source: ReviewSource,
  findings: readonly ModelFinding[],
): Promise<VerifiedFinding[]> {
  return flatMapAsync(findings, async (finding) => {
    const outcome = await verify(source, finding);
    return 'why' in outcome ? [] : [outcome];
  });
}

function isOnLinesOf(one: VerifiedFinding, other: VerifiedFinding): boolean {
  const overlaps = hasLine(one.inSpec, other.inSpec.line) || hasLine(other.inSpec, one.inSpec.line);
  return one.spec === other.spec && overlaps;
}

/** An earlier finding stays, unless a new one that is at least as grave takes its lines. */
function joined(fresh: VerifiedFinding[], earlier: VerifiedFinding[]): VerifiedFinding[] {
  const unpaired = new Set(fresh);
  const kept = earlier.map((old) => {
    const successor = [...unpaired].find((it) => isOnLinesOf(it, old));
    if (successor) unpaired.delete(successor);
    return successor && byCost(successor, old) <= 0 ? successor : old;
  });
  return [...kept, ...unpaired];
}

/** Shortens a finding to fit the bot's comment. The start of a quote is enough to find it again. */
function toRemember(finding: VerifiedFinding, redact: Redact): ModelFinding {
  const { cost, spec, absent, neverBlocks, inCode } = finding;
  const startOf = (quote: string): string => shortened(quote, 200).replace(/…$/, '');
  return {
    ...{ cost, spec, absent, neverBlocks },
    title: shortened(redact(finding.title), 160),
    message: shortened(redact(finding.message), 800),
    spec_quote: startOf(finding.spec_quote),
    path: inCode ? finding.path : '',
    code_quote: startOf(finding.code_quote),
  };
}

/** What to remember of a reply and of the findings before it, and why the rest is dropped. */
export async function acceptReply(
  source: ReviewSource,
  reply: ReviewReply,
  earlier: readonly VerifiedFinding[],
): Promise<{ findings: ModelFinding[]; dropped: string[] }> {
  const outcomes = await Promise.all(
    reply.findings.map(async (it) => ('why' in it ? it : verify(source, it))),
  );
  const repaired = await flatMapAsync(reply.repaired, async (it) =>
    (await findCited(source, it)) ? [earlier[it.finding - 1]] : [],
  );
  const all = joined(
    outcomes.flatMap((it) => ('why' in it ? [] : it)).sort(byCost),
    earlier.filter((it) => !repaired.includes(it)),
  ).sort(byCost);
  const excess = all.splice(MAX_FINDINGS);
  const dropped = outcomes.flatMap((it, index) => {
    const why = 'why' in it ? it.why : excess.includes(it) && `${MAX_FINDINGS} others are kept`;
    return why ? source.files.redact(`Finding ${index + 1} is dropped: ${why}.`) : [];
  });
  return { findings: all.map((it) => toRemember(it, source.files.redact)), dropped };
}
