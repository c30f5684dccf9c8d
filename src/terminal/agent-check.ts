import type { InspectionRequest } from '../engine/inspection.js';
import type { Session } from '../engine/session.js';
import { type Advice, adviceOf } from '../report/advice.js';
import { withoutCommands } from './request.js';

/** A check for the hook and the MCP server. An agent seldom adds its new files to git, so they count. */
export async function checkForAgent(session: Session, request: InspectionRequest): Promise<Advice> {
  if (!request.settings.enabled) {
    return {
      specs: [],
      findings: [],
      related: [],
      not_checked: ['The settings say `enabled: false`.'],
    };
  }
  const settings = { ...request.settings, include_untracked: true };
  return adviceOf(await session.check(withoutCommands({ ...request, settings })));
}
