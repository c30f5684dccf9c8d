import { messageOf } from '../../core/errors.js';
import { once } from '../../core/once.js';
import type { Tool } from '../../core/ports/model.js';
import { shortened } from '../../core/wording.js';
import type { ModelSession } from '../session.js';
import { toolsOver } from '../tools/index.js';
import { parseReview } from './reply.js';
import type { Review, ToolCall } from './result.js';
import type { ReviewSubject } from './subject.js';
import { acceptReply, stillTrue } from './verify.js';

const AT_ONCE = 4;

/** A subject's latest review, and what this run made of it. */
export interface ReviewState {
  subject: ReviewSubject;
  latest: Review | undefined;
  /** Nothing that the review saw has changed since. */
  isCurrent: boolean;
  dropped: string[];
}

/** Earlier releases kept a review for each document of a feature, so there may be several. */
export async function recall(subject: ReviewSubject, remembered: Review[]): Promise<ReviewState> {
  const own = remembered.filter(({ spec }) => subject.specs.includes(spec));
  const findings = own.flatMap(({ spec, findings }) =>
    findings.map((finding) => ({ ...finding, spec: finding.spec || spec })),
  );
  const latest = own[0] && { ...own[0], findings };
  const digest = latest && (await subject.digest(latest.lookUps, toolsOver(subject.files)));
  return { subject, latest, isCurrent: !!latest && latest.digest === digest, dropped: [] };
}

/** A failure keeps the answer before it, so that an outage lowers no blocker. */
function failed(state: ReviewState, failure: string): ReviewState {
  const [spec = ''] = state.subject.specs;
  return {
    ...state,
    latest: { spec, digest: '', lookUps: [], findings: [], ...state.latest, failure },
  };
}

/** Tools that note each different call, and answer it only once. */
function recording(tools: readonly Tool[], lookUps: ToolCall[]): Tool[] {
  return tools.map((tool) => ({
    ...tool,
    call: once((input: unknown) => {
      lookUps.push({ tool: tool.name, input });
      return tool.call(input);
    }),
  }));
}

async function ask({ subject, latest }: ReviewState, session: ModelSession): Promise<ReviewState> {
  const lookUps: ToolCall[] = [];
  const tools = recording(toolsOver(subject.files), lookUps);
  const earlier = await stillTrue(subject, latest?.findings ?? []);
  const reply = await session.ask({
    subject: subject.specs.join(', '),
    system: subject.system,
    text: subject.message(earlier),
    tools,
    parse: parseReview,
  });
  const { findings, dropped } = await acceptReply(subject, reply, earlier);
  const [spec = ''] = subject.specs;
  const digest = await subject.digest(lookUps, tools);
  return { subject, latest: { spec, digest, lookUps, findings }, isCurrent: true, dropped };
}

/** Once a whole batch has failed, the rest would only wait for the same failure. */
export async function renew(states: ReviewState[], session: ModelSession): Promise<ReviewState[]> {
  const attempt = (state: ReviewState): Promise<ReviewState> =>
    ask(state, session).catch((error: unknown) =>
      failed(state, shortened(state.subject.files.redact(messageOf(error)), 400)),
    );
  const outdated = states.filter(({ isCurrent }) => !isCurrent);
  const renewed: ReviewState[] = [];
  let failure: string | undefined;
  while (outdated.length > 0 && failure === undefined) {
    const batch = await Promise.all(outdated.splice(0, AT_ONCE).map(attempt));
    renewed.push(...batch);
    if (!batch.some(({ isCurrent }) => isCurrent)) failure = batch[0]?.latest?.failure;
  }
  const unasked = outdated.map((state) => failed(state, failure ?? ''));
  return [...states.filter(({ isCurrent }) => isCurrent), ...renewed, ...unasked];
}
