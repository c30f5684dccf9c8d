import { type Access, ACCESS_LEVELS, type Refusal, type Verb } from '../domain/command.js';
import type { Settings } from '../domain/settings.js';

export interface Commenter {
  access: Access;
  isAuthor: boolean;
  isTrustedBot: boolean;
}

type Policy = Pick<Settings, 'override_permission' | 'allow_self_override'>;

function hasAccess({ access }: Commenter, needed: Access): boolean {
  return ACCESS_LEVELS.indexOf(access) >= ACCESS_LEVELS.indexOf(needed);
}

/** Whether the commenter may spend the repository's model budget. */
export function isWriter(commenter: Commenter): boolean {
  return commenter.isTrustedBot || hasAccess(commenter, 'write');
}

/** Strangers get no reply, so that they cannot make the bot talk. */
export function isParticipant(commenter: Commenter): boolean {
  return commenter.isAuthor || isWriter(commenter);
}

/** Why this commenter may not give this command, or null if they may. */
export function objectionTo(verb: Verb, commenter: Commenter, policy: Policy): Refusal | null {
  if (verb === 'ack' || verb === 'ignore' || verb === 'undo') {
    return objectionToWaiver(verb, commenter, policy);
  }
  const isAllowed = verb === 'plan' || verb === 'guide' ? isWriter : isParticipant;
  return isAllowed(commenter) ? null : { reason: `\`${verb}\` needs write access.` };
}

function objectionToWaiver(verb: Verb, commenter: Commenter, policy: Policy): Refusal | null {
  const needed = policy.override_permission;
  if (commenter.isTrustedBot) return { reason: `A bot cannot \`${verb}\`. Ask a person.` };
  if (!hasAccess(commenter, needed)) {
    return { reason: `\`${verb}\` needs ${needed} access. Ask someone who has it.` };
  }
  if (commenter.isAuthor && !policy.allow_self_override && verb !== 'undo') {
    return {
      reason: `The author cannot \`${verb}\` here, as \`allow_self_override\` is off. Ask someone else with ${needed} access.`,
    };
  }
  return null;
}
