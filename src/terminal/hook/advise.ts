import { existsSync } from 'node:fs';
import { dirname } from 'node:path';
import { openSession } from '../../engine/session.js';
import { openRepository } from '../../integrations/git/repository.js';
import { hasAdvice, renderAdvice } from '../../report/advice.js';
import { createSpecReader } from '../../spec/reader.js';
import { checkForAgent } from '../agent-check.js';
import { failure } from '../check.js';
import { draftOf, UNSAVED } from '../named-specs.js';
import { prepareRequest, settingsOnDisk } from '../request.js';
import { findWorkspace, fromRoot, type Workspace } from '../workspace.js';
import type { HookEvent } from './event.js';

/** Where agents write a plan before they present it. */
const PLAN_FILE = /\/\.(claude|cursor)\/plans\/|\/\.gemini\/.*\/plans\/|\/\.copilot\/.*\/plan\.md$/;

/** An agent may edit in another worktree or repository than the one that it was started in. */
async function workspaceOf({ folder, edited }: HookEvent): Promise<Workspace> {
  const document = edited.find((file) => !PLAN_FILE.test(file) && existsSync(file));
  const own = document && (await findWorkspace(dirname(document)).catch(() => undefined));
  return own ? own : findWorkspace(folder);
}

async function editedSpecs(workspace: Workspace, { edited }: HookEvent): Promise<string[]> {
  const reader = createSpecReader(await settingsOnDisk(workspace));
  const specs: string[] = [];
  for (const file of edited.filter((it) => existsSync(it))) {
    const path = await fromRoot(workspace, file);
    if (PLAN_FILE.test(file) || (path !== null && reader.isSpec(path))) specs.push(file);
  }
  return specs;
}

async function advise(event: HookEvent, grammarsDirectory: string): Promise<string | null> {
  const workspace = await workspaceOf(event);
  const { path, text } = event.plan ?? {};
  const name = path === undefined ? UNSAVED : ((await fromRoot(workspace, path)) ?? path);
  const drafts = text === undefined ? [] : [draftOf(name, text)];
  const presented = path !== undefined && text === undefined ? [path] : [];
  const spec = event.plan ? presented : await editedSpecs(workspace, event);
  if (spec.length + drafts.length === 0) return null;
  const repository = openRepository(workspace.git);
  const request = await prepareRequest(workspace, { spec, drafts, grammarsDirectory }, repository);
  const advice = await checkForAgent(openSession(repository), request);
  return hasAdvice(advice) ? renderAdvice(advice) : null;
}

/** What to tell the agent; null if there is nothing. An error's message is redacted. */
export function adviseOn(event: HookEvent, grammarsDirectory: string): Promise<string | null> {
  return advise(event, grammarsDirectory).catch((error: unknown) => {
    throw new Error(failure(error).error ?? '');
  });
}
