import type { DebateCommand } from '../../alignment/command.js';
import { ConfigError, messageOf } from '../../core/errors.js';
import { markdownSentence } from '../../core/escape.js';
import type { Redact } from '../../core/redaction.js';
import { debate } from '../../engine/debate/debate.js';
import type { InspectionRequest } from '../../engine/inspection.js';
import { inspect } from '../../engine/session.js';
import { renderDebate, withKnownRisks } from '../../report/debate.js';
import type { Debated } from '../run.js';

const MAX_REPLY_LENGTH = 60_000;
const MAX_SUMMARY_LENGTH = 130_000;
/** From the start of the run. The job gets 45, and must still check and post its verdict. */
const MINUTES_FOR_DEBATES = 30;

export const NO_SPEC =
  'This pull request has no spec to plan from. Add one, or name one in the description, on a line `Spec: PATH`.';

/** A plan starts from the document that holds a feature's requirements. */
const STARTING_POINT = /(^|\/)(spec|requirements|proposal|prd)\.md$/i;

export function noDebate(error: unknown, redact: Redact): Debated {
  const reply = `There is no plan. ${markdownSentence(redact(messageOf(error)))}`;
  return { reply, plan: null, remember: (memo) => memo };
}

async function chooseSpec(request: InspectionRequest, command: DebateCommand): Promise<string> {
  const { change } = await inspect({ ...request, model: undefined, runner: undefined });
  const documents = [...change.specs.map(({ document }) => document), ...change.disabled];
  const paths = documents.map(({ path }) => path);
  if (command.verb === 'plan' && command.spec) {
    if (paths.includes(command.spec)) return command.spec;
    throw new ConfigError(`\`${command.spec}\` is not a spec of this pull request.`);
  }
  const unfinished = request.memo?.debates.findLast(({ spec }) => paths.includes(spec))?.spec;
  const spec = unfinished ?? paths.find((path) => STARTING_POINT.test(path)) ?? paths[0];
  if (spec === undefined) throw new ConfigError(NO_SPEC);
  return spec;
}

/** A debate that cannot be held is answered with the reason, and leaves the verdict as it is. */
export async function holdDebate(
  request: InspectionRequest,
  command: DebateCommand,
): Promise<Debated> {
  try {
    const spec = await chooseSpec(request, command);
    const options =
      command.verb === 'plan' ? { auction: command.auction } : { guidance: command.text };
    const msLeft = request.now.getTime() + MINUTES_FOR_DEBATES * 60_000 - Date.now();
    const deadline = msLeft > 0 ? AbortSignal.timeout(msLeft) : AbortSignal.abort();
    const outcome = await debate({ inspect, request, spec, deadline, ...options });
    const unconverged = outcome.unconverged ? [outcome.unconverged] : [];
    return {
      reply: renderDebate(outcome, MAX_REPLY_LENGTH),
      plan: { summary: renderDebate(outcome, MAX_SUMMARY_LENGTH), text: withKnownRisks(outcome) },
      remember: (memo) => ({
        ...memo,
        debates: [...memo.debates.filter((earlier) => earlier.spec !== spec), ...unconverged],
      }),
    };
  } catch (error) {
    return noDebate(error, request.redact);
  }
}
