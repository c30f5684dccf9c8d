import type { Settings } from '../config/settings.js';
import type { InspectionRequest } from '../engine/inspection.js';
import type { Session } from '../engine/session.js';
import { type Advice, adviceOf } from '../report/advice.js';
import { draftOf, UNSAVED } from './named-specs.js';
import { type RequestOptions, withoutCommands } from './request.js';
import { nameIn, type Workspace } from './workspace.js';

type DocTypeRules = Settings['doc_type_rules'];

/** What an agent presents. With both, the text counts and the path names it. */
export async function optionsFor(
  workspace: Workspace,
  { path, text }: { path?: string; text?: string },
): Promise<Pick<RequestOptions, 'spec' | 'drafts'>> {
  if (text === undefined) return { spec: path ? [path] : [] };
  return { drafts: [draftOf(path ? await nameIn(workspace, path) : UNSAVED, text)] };
}

/** Base's build is no part of an agent's check, so it is not noted as left out after every edit. */
function withoutBuilds(rules: DocTypeRules): DocTypeRules {
  const entries = Object.entries(rules).map(([type, rule]) => [
    type,
    { ...rule, require_build: false, require_validation: false },
  ]);
  return Object.fromEntries(entries) as DocTypeRules;
}

/** An agent seldom adds its new files to git, so they count. */
export function requestForAgent(request: InspectionRequest): InspectionRequest {
  const doc_type_rules = withoutBuilds(request.settings.doc_type_rules);
  const settings = { ...request.settings, doc_type_rules, include_untracked: true };
  return withoutCommands({ ...request, settings });
}

/** A check for the hook and the MCP server. */
export async function checkForAgent(session: Session, request: InspectionRequest): Promise<Advice> {
  if (!request.settings.enabled) {
    return {
      specs: [],
      findings: [],
      related: [],
      not_checked: ['The settings say `enabled: false`.'],
    };
  }
  return adviceOf(await session.check(requestForAgent(request)), request.settings);
}
