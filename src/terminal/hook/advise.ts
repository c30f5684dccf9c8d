import { existsSync } from 'node:fs';
import { isAbsolute } from 'node:path';
import { isBlocker } from '../../core/concern.js';
import { flatMapAsync, groupBy } from '../../core/group.js';
import { openSession } from '../../engine/session.js';
import {
  type Advice,
  blockerNotice,
  hasAdvice,
  joinedAdvice,
  renderAdvice,
} from '../../report/advice.js';
import { createSpecReader } from '../../spec/reader.js';
import { checkForAgent, optionsFor } from '../agent-check.js';
import { failure } from '../check.js';
import { UNSAVED } from '../named-specs.js';
import { topAbove } from '../repository-top.js';
import { prepareRequest, settingsOnDisk } from '../request.js';
import { findWorkspace, fromRoot, type Workspace, worktreeOf } from '../workspace.js';
import { isPlanFile, type Plan } from './plans.js';

const SENT_BACK = 'Repair these blockers first. Then present the plan again, or finish.';

/** What to check: a plan that is presented, and the specs among some files. */
export interface HookWork {
  /** Where the agent works. */
  folder: string;
  /** Absolute paths. */
  edited: string[];
  plan?: Plan;
}

export interface Outcome {
  /** For the agent. */
  context: string;
  /** For the person, if a blocker or a failure gets past the agent. */
  notice: string | null;
  /** The blockers that may hold the agent, and what it is told then. */
  hold?: { keys: string[]; reason: string };
}

interface Checked {
  advice: Advice;
  mayHold: boolean;
}

/**
 * An agent may edit in another worktree or repository than the one that it was started in. A plan
 * in its own folder is never about the repository that may hold that folder. Null outside any.
 */
async function workspaceOf(
  file: string | undefined,
  { folder, plan }: HookWork,
): Promise<Workspace | null> {
  const isPlan = plan !== undefined || isPlanFile(file ?? '');
  const own = file === undefined || isPlan ? undefined : topAbove(file);
  if (own !== undefined) return findWorkspace(own);
  if (!process.env.GIT_DIR && topAbove(folder) === undefined) return null;
  const home = await findWorkspace(folder);
  return file === undefined ? home : worktreeOf(file, home);
}

async function specsAmong(edited: string[], workspace: Workspace): Promise<string[]> {
  const reader = createSpecReader(await settingsOnDisk(workspace));
  const specs: string[] = [];
  for (const file of edited) {
    const path = await fromRoot(workspace, file);
    if (isPlanFile(file) || (path !== null && reader.isSpec(path))) specs.push(file);
  }
  return specs;
}

/** Checks the plan, or else edited files that lie in one working tree. */
async function check(work: HookWork, grammarsDirectory: string): Promise<Checked[]> {
  const { plan, edited } = work;
  const workspace = await workspaceOf(plan?.path ?? edited[0], work);
  if (!workspace) return [];
  const named = plan
    ? await optionsFor(workspace, plan)
    : { spec: await specsAmong(edited, workspace) };
  if (named.spec?.length === 0) return [];
  const request = await prepareRequest(workspace, { ...named, grammarsDirectory });
  const { hold_agents, mode } = request.settings;
  const advice = await checkForAgent(openSession(request.repository), request);
  return [{ advice, mayHold: hold_agents && mode === 'enforce' }];
}

/** An id depends on the spec's path, and an agent may present one plan under several names. */
function keyOf({ id, rule, title, location }: Advice['findings'][number]): string {
  const path = location?.path ?? '';
  return path === UNSAVED || isAbsolute(path) ? `${rule} ${title}` : id;
}

async function advise(work: HookWork, grammarsDirectory: string): Promise<Outcome | null> {
  const present = work.edited.filter((file) => existsSync(file));
  const { folder, plan } = work;
  const byTree = Array.from(groupBy(present, topAbove).values(), (edited) => ({ folder, edited }));
  const groups = plan ? [{ folder, plan, edited: [] }, ...byTree] : byTree;
  const checked = await flatMapAsync(groups, (group) => check(group, grammarsDirectory));
  const advice = joinedAdvice(checked.map((it) => it.advice));
  if (!hasAdvice(advice)) return null;
  const holding = checked.flatMap((it) => (it.mayHold ? it.advice.findings.filter(isBlocker) : []));
  return {
    context: renderAdvice(advice),
    notice: blockerNotice(advice),
    hold: { keys: holding.map(keyOf), reason: renderAdvice(advice, [SENT_BACK]) },
  };
}

/** Null if there is nothing to say. An error's message is redacted. */
export function adviseOn(work: HookWork, grammarsDirectory: string): Promise<Outcome | null> {
  return advise(work, grammarsDirectory).catch((error: unknown) => {
    throw new Error(failure(error).error ?? '');
  });
}
