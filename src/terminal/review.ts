import { readFile } from 'node:fs/promises';
import { buffer } from 'node:stream/consumers';
import { ConfigError, InfraError, messageOf } from '../core/errors.js';
import { terminalText } from '../core/escape.js';
import { lazy } from '../core/once.js';
import { AGENT_PROGRAMS, type AgentProgram } from '../core/ports/model.js';
import { textOf } from '../core/ports/repository.js';
import type { Inspection, InspectionRequest } from '../engine/inspection.js';
import { inspect } from '../engine/session.js';
import { connectAgent, installedAgents, locateAgent } from '../integrations/agents/index.js';
import { decode } from '../integrations/decode.js';
import { type CheckOptions, type Inspector, requestsFor, runCheck } from './check.js';
import { EXIT_CODES } from './exit-codes.js';
import { STANDARD_INPUT } from './named-specs.js';
import { withLookUpsShown } from './progress.js';
import { findWorkspace } from './workspace.js';

export interface ReviewFlags extends CheckOptions {
  with?: AgentProgram;
  prompt?: boolean;
  findings?: string;
}

function requireReview({ settings, stage = 'full' }: InspectionRequest): void {
  if (!settings.enabled) throw new ConfigError('The settings say `enabled: false`.');
  if (stage !== 'full') throw new ConfigError('A review is a full check. Leave out --stage.');
  if (settings.severity.MODEL_FINDING !== 'OFF') return;
  throw new ConfigError('The settings turn the review off. Remove `severity.MODEL_FINDING: OFF`.');
}

/** For a review that is made elsewhere: gives its task or, with an answer, verifies that. */
export async function inspectHandedOver(
  request: InspectionRequest,
  answer: string | null,
  inspector: Inspector = inspect,
): Promise<Inspection> {
  requireReview(request);
  const inspection = await inspector({ ...request, handover: { answer } });
  const { review, disabled, unreadable } = inspection.change;
  if (review.task ?? review.usage) return inspection;
  const causes = [
    ...disabled.map(({ path, docType }) => `${path} is of the disabled type \`${docType}\`.`),
    ...unreadable.map(({ path, reason }) => `${path}: ${reason}`),
  ];
  throw new ConfigError(`There is no spec to review. ${causes[0] ?? 'Name one with --spec PATH.'}`);
}

async function readAnswer({ findings = '', spec = [] }: ReviewFlags): Promise<string> {
  const isPiped = findings === STANDARD_INPUT;
  if (isPiped && spec.includes(STANDARD_INPUT)) {
    throw new ConfigError('Standard input cannot hold both the spec and the findings. Save one.');
  }
  const bytes = await (isPiped ? buffer(process.stdin) : readFile(findings)).catch(
    (error: unknown) => {
      throw new ConfigError(`Cannot read the findings. ${messageOf(error)}`);
    },
  );
  return textOf(decode(bytes)) ?? '';
}

async function inspectWithAgent(
  request: InspectionRequest,
  agent: AgentProgram,
): Promise<Inspection> {
  // Before the build, which may take minutes.
  await locateAgent(agent, process.env);
  const model = withLookUpsShown(connectAgent(agent, process.env), agent, request.redact);
  const inspection = await inspect({ ...request, agent, model });
  const { failures, reviews } = inspection.change.review;
  // A review of some features is worth keeping, and `MODEL_UNAVAILABLE` names the others.
  const hasAnswer = reviews.some(({ failure }) => failure === undefined);
  if (failures[0] && !hasAnswer) throw new InfraError(failures[0].reason);
  return inspection;
}

async function inspectWithModel(request: InspectionRequest): Promise<Inspection> {
  const { model, settings, redact } = request;
  if (model && settings.model) {
    return inspect({ ...request, model: withLookUpsShown(model, settings.model.name, redact) });
  }
  const agents = await installedAgents(process.env);
  const ways = [
    ...agents.map((agent) => `  pre-gauntlet review --with ${agent}`),
    '  pre-gauntlet review --prompt, give that to any model, then review --findings ANSWER',
    '  set `model` in the settings, with a key',
  ];
  const opening = 'No reviewer is chosen. These would work here:';
  const none = `--with needs one of these on the PATH: ${AGENT_PROGRAMS.join(', ')}.`;
  throw new ConfigError([opening, ...ways, ...(agents.length > 0 ? [] : [none])].join('\n'));
}

/** `pre-gauntlet review`. Gives the exit code. */
export async function runReview(flags: ReviewFlags): Promise<number> {
  if (flags.prompt) {
    const prepare = await requestsFor(await findWorkspace(), flags);
    const { change } = await inspectHandedOver(await prepare(), null);
    process.stdout.write(`${terminalText(change.review.task ?? '')}\n`);
    return EXIT_CODES.COMPLETE;
  }
  const answer = lazy(() => readAnswer(flags));
  const reviewed: Inspector = async (request) => {
    if (flags.findings !== undefined) return inspectHandedOver(request, await answer());
    requireReview(request);
    return flags.with ? inspectWithAgent(request, flags.with) : inspectWithModel(request);
  };
  return runCheck(flags, async (request) => {
    const inspection = await reviewed(request);
    for (const line of inspection.change.review.dropped) {
      process.stderr.write(`${terminalText(line)}\n`);
    }
    return inspection;
  });
}
