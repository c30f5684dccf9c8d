import { existsSync } from 'node:fs';
import { flatMapAsync, groupBy } from '../../core/group.js';
import { openSession } from '../../engine/session.js';
import { openRepository } from '../../integrations/git/repository.js';
import { type Advice, hasAdvice, joinedAdvice, renderAdvice } from '../../report/advice.js';
import { createSpecReader } from '../../spec/reader.js';
import { checkForAgent } from '../agent-check.js';
import { failure } from '../check.js';
import { draftOf, UNSAVED } from '../named-specs.js';
import { prepareRequest, settingsOnDisk } from '../request.js';
import { findWorkspace, fromRoot, topAbove, type Workspace, worktreeOf } from '../workspace.js';
import type { HookWork } from './event.js';

/** Where agents write a plan before they present it. */
const PLAN_FILE = /\/\.(claude|cursor)\/plans\/|\/\.gemini\/.*\/plans\/|\/\.copilot\/.*\/plan\.md$/;

/**
 * An agent may edit in another worktree or repository than the one that it was started in. A plan
 * in its own folder is never about the repository that may hold that folder. Null outside any.
 */
async function workspaceOf(
  file: string | undefined,
  { folder, plan }: HookWork,
): Promise<Workspace | null> {
  const isPlan = plan !== undefined || PLAN_FILE.test(file ?? '');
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
    if (PLAN_FILE.test(file) || (path !== null && reader.isSpec(path))) specs.push(file);
  }
  return specs;
}

/** The edited files lie in one working tree. */
async function check(work: HookWork, grammarsDirectory: string): Promise<Advice[]> {
  const { path, text } = work.plan ?? {};
  const workspace = await workspaceOf(path ?? work.edited[0], work);
  if (!workspace) return [];
  const name = path === undefined ? UNSAVED : ((await fromRoot(workspace, path)) ?? path);
  const drafts = text === undefined ? [] : [draftOf(name, text)];
  const presented = path !== undefined && text === undefined ? [path] : [];
  const spec = work.plan ? presented : await specsAmong(work.edited, workspace);
  if (spec.length + drafts.length === 0) return [];
  const repository = openRepository(workspace.git);
  const request = await prepareRequest(workspace, { spec, drafts, grammarsDirectory }, repository);
  return [await checkForAgent(openSession(repository), request)];
}

async function advise(work: HookWork, grammarsDirectory: string): Promise<string | null> {
  const present = work.edited.filter((file) => existsSync(file));
  const groups = work.plan ? [[]] : [...groupBy(present, topAbove).values()];
  const advice = joinedAdvice(
    await flatMapAsync(groups, (edited) => check({ ...work, edited }, grammarsDirectory)),
  );
  return hasAdvice(advice) ? renderAdvice(advice) : null;
}

/** What to tell the agent; null if there is nothing. An error's message is redacted. */
export function adviseOn(work: HookWork, grammarsDirectory: string): Promise<string | null> {
  return advise(work, grammarsDirectory).catch((error: unknown) => {
    throw new Error(failure(error).error ?? '');
  });
}
