import { randomUUID } from 'node:crypto';
import * as z from 'zod/mini';
import { sha256 } from '../../core/digest.js';
import type { Outcome } from './advise.js';
import type { HookReply } from './answer.js';
import type { HookEvent } from './event.js';
import { openMemory } from './memory.js';

const claimSchema = z.object({ keys: z.array(z.string()), owner: z.string() });

/** Gives the owner of each key: whoever claimed it first, or nobody if the memory cannot be kept. */
function claim({ conversation }: HookEvent, keys: string[], owner: string): (string | undefined)[] {
  const memory = openMemory(conversation, 'claims', claimSchema);
  memory.add({ keys, owner });
  const claims = memory.read();
  return keys.map((key) => claims.find((it) => it.keys.includes(key))?.owner);
}

/** With two sets of hooks, each event arrives twice. The set that first gives an answer keeps it. */
function isAnsweredElsewhere(event: HookEvent, { context }: Outcome): boolean {
  const installation = `${event.dialect} ${import.meta.dirname}`;
  const [owner = installation] = claim(event, [sha256(event.moment + context)], installation);
  return owner !== installation;
}

/** True once for each blocker, and only when that is on record, so that nobody is trapped. */
function hasNewBlocker(event: HookEvent, keys: string[]): boolean {
  const thisRun = randomUUID();
  return keys.length > 0 && claim(event, keys.map(sha256), thisRun).includes(thisRun);
}

/** Null if another set of hooks replies to this event. */
export function replyTo(event: HookEvent, outcome: Outcome): HookReply | null {
  if (isAnsweredElsewhere(event, outcome)) return null;
  const { context, hold } = outcome;
  const notice = outcome.notice ?? undefined;
  const held = (): HookReply | undefined =>
    hold && hasNewBlocker(event, hold.keys) ? { reason: hold.reason } : undefined;
  switch (event.moment) {
    case 'before plan':
      return held() ?? { context, notice };
    case 'end of turn':
      return (event.isContinued ? undefined : held()) ?? { notice };
    default:
      return { context };
  }
}
