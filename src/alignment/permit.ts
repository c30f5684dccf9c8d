import type { Settings } from '../config/settings.js';
import { type Access, ACCESS_LEVELS } from '../core/ports/github.js';
import type { AlignVerb } from './command.js';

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
export function objectionTo(verb: AlignVerb, commenter: Commenter, policy: Policy): string | null {
  const lacks = (access: Access): string =>
    `\`${verb}\` needs ${access} access. Ask someone who has it to comment:`;
  if (verb === 'plan' || verb === 'guide') return isWriter(commenter) ? null : lacks('write');
  if (!['ack', 'ignore', 'undo'].includes(verb))
    return isParticipant(commenter) ? null : lacks('write');

  const needed = policy.override_permission;
  if (commenter.isTrustedBot) return `A bot cannot \`${verb}\`. Ask a person to comment:`;
  if (!hasAccess(commenter, needed)) return lacks(needed);
  if (commenter.isAuthor && !policy.allow_self_override && verb !== 'undo') {
    return `The author cannot \`${verb}\` here, as \`allow_self_override\` is off. Ask someone else with ${needed} access to comment:`;
  }
  return null;
}
