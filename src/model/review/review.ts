import type { Concern } from '../../core/concern.js';
import { ConfigError } from '../../core/errors.js';
import { flatMapAsync, groupBy } from '../../core/group.js';
import { type Context, type Gap, notRun } from '../../facts/context.js';
import { type GroundTruth, groundTruthOf } from '../../facts/ground-truth.js';
import type { ResolvedSpec } from '../../facts/specs/checked.js';
import { workOf } from '../../facts/work/work.js';
import { renderContext } from '../context/budget.js';
import { type Material, sectionsOf } from '../context/sections.js';
import { openModelSession } from '../session.js';
import { openModelFiles } from '../tools/files.js';
import { noUsage } from '../usage.js';
import { recall, renew, type ReviewState } from './ask.js';
import { carriesCode } from './diff.js';
import { readMaterial } from './material.js';
import { OWN_TOOLS } from './prompt.js';
import { parseAnswer, REPLY_FORM } from './reply.js';
import type { ReviewRequest } from './request.js';
import type { ReviewResult } from './result.js';
import { type ReviewSubject, subjectOf } from './subject.js';
import { acceptReply, stillTrue } from './verify.js';

export type ReviewContext = Context & {
  request: ReviewRequest;
  /** The warnings and blockers of the earlier phases, for the review not to repeat. */
  raised: Concern[];
};

type Outcome = Partial<ReviewResult>;

const NOT_ASKED =
  'The model is not asked for a draft, or for a fork until a writer comments `/align check`.';
const NO_LOOK_UPS =
  'The model looked nothing up, perhaps because its server has no tool calls. It reviewed from one request, and so saw only the files in it.';

function gapsOf({ subject, latest, isCurrent }: ReviewState, wasAsked: boolean): Gap[] {
  const earlier = latest?.digest ? ' Findings of the last review stand where their quotes do.' : '';
  if (isCurrent && latest?.lookUps.length === 0) {
    return [notRun(`look-ups for the review of ${latest.spec}`, NO_LOOK_UPS)];
  }
  const unreviewed = isCurrent || wasAsked ? [] : subject.specs;
  return unreviewed.map((spec) => notRun(`model review of ${spec}`, NOT_ASKED + earlier));
}

async function byModel(
  subjects: ReviewSubject[],
  { settings, request, skip }: ReviewContext,
): Promise<Outcome> {
  const remembered = request.memo?.reviews ?? [];
  const recalled = await Promise.all(subjects.map((subject) => recall(subject, remembered)));
  const session = request.model && openModelSession(request.model, settings);
  const states = session ? await renew(recalled, session) : recalled;
  states.flatMap((state) => gapsOf(state, session !== undefined)).forEach(skip);
  const dropped = states.flatMap((state) => state.dropped);
  return {
    dropped,
    reviews: states.flatMap(({ latest }) => latest ?? []),
    findings: await flatMapAsync(states, (it) => stillTrue(it.subject, it.latest?.findings ?? [])),
    failures: states.flatMap(({ subject, latest, isCurrent }) => {
      const reason = isCurrent ? undefined : latest?.failure;
      return reason === undefined ? [] : subject.specs.map((spec) => ({ spec, reason }));
    }),
    usage: session?.usage.requests ? { ...session.usage, dropped_findings: dropped.length } : null,
  };
}

/** Without an answer, gives the task. With one, verifies it. */
async function byHandover(subject: ReviewSubject, answer: string | null): Promise<Outcome> {
  if (answer === null)
    return { task: [subject.system, OWN_TOOLS, subject.message([])].join('\n\n') };
  const reply = parseAnswer(answer);
  if (!reply) {
    throw new ConfigError(
      `The findings are not in the required form. Each needs a \`title\`, and a \`cost\` of silent, stuck or slip:\n${REPLY_FORM}`,
    );
  }
  const { findings, dropped } = await acceptReply(subject, reply, []);
  const usage = { ...noUsage(), dropped_findings: dropped.length };
  return { findings: await stillTrue(subject, findings), dropped, usage };
}

/** A feature's documents are reviewed together, since their faults lie between them too. */
function byFeature(specs: ResolvedSpec[]): ResolvedSpec[][] {
  return [...groupBy(specs, ({ feature }) => feature.map(({ path }) => path).sort()[0]).values()];
}

async function reviewSpecs(
  truth: GroundTruth,
  all: ResolvedSpec[],
  context: ReviewContext,
): Promise<Outcome> {
  const { merged, raised } = context;
  const { redact, agent, handover } = context.request;
  const hasCode = carriesCode(truth.position.branchChanges);
  // Ticking boxes proposes nothing new.
  const specs = all.filter(({ edit, named }) => edit !== 'ticked' || hasCode || named);
  const files = openModelFiles(merged, redact);
  const subjectFor = async (some: ResolvedSpec[]): Promise<ReviewSubject> =>
    subjectOf(truth, await readMaterial(truth, context, some), { files, raised, agent });
  if (specs.length === 0) return {};
  if (handover) return byHandover(await subjectFor(specs), handover.answer);
  return byModel(await Promise.all(byFeature(specs).map(subjectFor)), context);
}

/** Builds the model context and, where there is a reviewer, has the specs reviewed. */
export async function reviewOf(context: ReviewContext): Promise<ReviewResult> {
  const { settings, stage, ask } = context;
  const { agent, handover, redact } = context.request;
  // With those that the branch carries out and archives at once.
  const specs = [...new Set([...context.specs, ...(await ask(workOf)).flatMap((it) => it.specs)])];
  const truth = await ask(groundTruthOf);
  const hasReviewer =
    stage === 'full' && specs.length > 0 && !!(settings.model ?? agent ?? handover);
  const bare: Material = {
    specs: truth.specs,
    named: [],
    conventions: [],
    declarations: [],
    diff: [],
  };
  const [material, outcome] = await Promise.all([
    hasReviewer ? readMaterial(truth, context, specs) : bare,
    hasReviewer && settings.severity.MODEL_FINDING !== 'OFF' && reviewSpecs(truth, specs, context),
  ]);
  return {
    reviews: [],
    findings: [],
    dropped: [],
    failures: [],
    task: null,
    usage: null,
    ...renderContext(sectionsOf(truth, material), settings.context_max_chars, redact),
    ...outcome,
  };
}
