import { existsSync, statSync } from 'node:fs';
import { join, parse, relative, resolve } from 'node:path';
import { ConfigError, InfraError, messageOf } from '../core/errors.js';
import { oneLine, terminalText } from '../core/escape.js';
import { HOW_TO_SET_A_MODEL } from '../core/ports/model.js';
import { debate, type DebateRequest } from '../engine/debate/debate.js';
import { inspect } from '../engine/session.js';
import { isLink, writeAtomically } from '../integrations/write-file.js';
import type { DebateOutcome } from '../model/debate/outcome.js';
import { auctionText, endingText, roundText, withKnownRisks } from '../report/debate.js';
import { usageText } from '../report/usage.js';
import { type Asker, canAsk, createAsker } from './ask.js';
import { EXIT_CODES } from './exit-codes.js';
import { prepareRequest, type RequestOptions } from './request.js';
import { findWorkspace, fromRoot } from './workspace.js';

interface PlanFlags extends Omit<RequestOptions, 'spec'> {
  spec: string;
  out?: string;
  auction: boolean;
  guidance?: string;
}

const CHOICES = `
  [f] Force - keep this plan, with the blockers written into it as known risks
  [g] Guide - tell the Builder what to do, and debate again
  [a] Abort - keep the last draft and stop
`;

function say(text: string): void {
  process.stderr.write(`${text}\n`);
}

/** Beside the spec, under the first name that is free. */
function freePath(spec: string): string {
  const { dir, name } = parse(spec);
  for (let copy = 1; ; copy += 1) {
    const path = join(dir, `${name}${copy === 1 ? '' : `-${copy}`}-PLAN.md`);
    if (!existsSync(path) && !isLink(path)) return path;
  }
}

/** Chosen before the first request, so that no tokens are spent on a plan that cannot be written. */
async function destination(spec: string, typed?: string, asker?: Asker): Promise<string> {
  if (typed === undefined) return freePath(spec);
  const out = typed && resolve(typed);
  if (!existsSync(out)) return out;
  if (statSync(out).isDirectory()) throw new ConfigError(`${out} is a folder. Give --out a file.`);
  const answer = await asker?.ask(`${oneLine(out)} exists. Overwrite it? [y/N]: `);
  if (/^y(es)?$/i.test(answer?.trim() ?? '')) return out;
  throw new ConfigError(`${out} already exists. Remove it, or give --out another path.`);
}

type Choice = { guidance: string } | 'force' | 'abort';

async function choose(asker: Asker): Promise<Choice> {
  say(CHOICES);
  for (;;) {
    const answer = (await asker.ask('Choice [f/g/a]: '))?.trim().toLowerCase() ?? 'abort';
    if (/^a(bort)?$/.test(answer)) return 'abort';
    if (/^f(orce)?$/.test(answer)) return 'force';
    const guidance = /^g(uide)?$/.test(answer) ? (await asker.ask('Guidance: '))?.trim() : '';
    if (guidance) return { guidance };
  }
}

/** Debates until the plan is approved, or the user, if there is one, forces it or gives up. */
async function debateToTheEnd(
  run: (guidance: string | undefined, after?: DebateOutcome) => Promise<DebateOutcome>,
  firstGuidance: string | undefined,
  asker: Asker | undefined,
): Promise<{ plan: string; code: number }> {
  let guidance = firstGuidance;
  let outcome: DebateOutcome | undefined;
  for (;;) {
    outcome = await run(guidance, outcome);
    const { plan, ending } = outcome;
    process.stdout.write(`${endingText(outcome)}. ${usageText(outcome.usage)}\n`);
    if (ending === 'approved') return { plan, code: EXIT_CODES.COMPLETE };
    if (!asker) {
      say('To steer the next debate, give --guidance TEXT.');
      return { plan, code: EXIT_CODES.NEEDS_ALIGNMENT };
    }
    const choice = await choose(asker);
    if (choice === 'abort') return { plan, code: EXIT_CODES.ABORTED };
    if (choice === 'force') return { plan: withKnownRisks(outcome), code: EXIT_CODES.COMPLETE };
    guidance = [guidance, choice.guidance].filter(Boolean).join('\n');
  }
}

/** A plan that cannot be written is printed, since it cost tokens. */
function save(path: string, plan: string): void {
  try {
    writeAtomically(path, plan);
  } catch (error) {
    process.stdout.write(`${terminalText(plan)}\n`);
    throw new InfraError(`Cannot write ${path}: ${messageOf(error)}. Copy the plan from above.`);
  }
  process.stdout.write(`Wrote ${oneLine(relative(process.cwd(), path))}\n`);
}

/** `pre-gauntlet plan`. Gives the exit code. The last draft is written even if the model fails. */
export async function runPlan(flags: PlanFlags): Promise<number> {
  const { auction } = flags;
  const workspace = await findWorkspace();
  const spec = await fromRoot(workspace, flags.spec);
  if (spec === null)
    throw new ConfigError(`${flags.spec} is outside the repository. Move the spec into it.`);
  const request = await prepareRequest(workspace, { ...flags, spec: [flags.spec] });
  if (!request.settings.model) throw new ConfigError(HOW_TO_SET_A_MODEL);
  const asker = canAsk() ? createAsker() : undefined;
  const latest: { out?: string; plan?: string } = {};
  const progress: Partial<DebateRequest> = {
    onDraft: (plan) => (latest.plan = plan),
    onAuction(judgement) {
      say(auctionText(judgement));
    },
    onRound(round, number) {
      say(roundText(round, number));
    },
  };
  try {
    latest.out = await destination(join(workspace.root, spec), flags.out, asker);
    say(`Planning ${oneLine(spec)}, in at most ${request.settings.max_rounds} rounds.`);
    const path = relative(workspace.root, latest.out);
    const out = path.startsWith('../') ? undefined : path;
    const { plan, code } = await debateToTheEnd(
      (guidance, after) =>
        debate({ inspect, request, spec, out, auction, guidance, after, ...progress }),
      flags.guidance,
      asker,
    );
    latest.plan = plan;
    return code;
  } finally {
    asker?.close();
    if (latest.out !== undefined && latest.plan !== undefined) save(latest.out, latest.plan);
  }
}
