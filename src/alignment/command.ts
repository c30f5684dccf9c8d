export const OVERRIDE_TOKEN = 'I KNOW THIS WILL BREAK';

/** A decision about blockers. No ids means all that were listed before it was written. */
export interface BlockerCommand {
  verb: 'fix' | 'update' | 'ack' | 'ignore' | 'undo';
  ids: string[];
  reason: string;
}

export type DebateCommand =
  { verb: 'plan'; auction: boolean; spec?: string } | { verb: 'guide'; text: string };

export type AlignCommand = BlockerCommand | DebateCommand | { verb: 'quit' | 'check' | 'help' };

export type AlignVerb = AlignCommand['verb'];

/** Why a command changed nothing. `reason` is plain text in which backticks mark code. */
export interface Refusal {
  reason: string;
  /** The command to give instead. */
  instead?: string;
}

export function isRefusal(outcome: object): outcome is Refusal {
  return !('verb' in outcome) && 'reason' in outcome;
}

/** The command as a user would type it. */
export function commandLine(verb: AlignVerb, ids: readonly string[] = []): string {
  return ['/align', verb, ...ids, ...(verb === 'ignore' ? [OVERRIDE_TOKEN] : [])].join(' ');
}

/** The command again, without its reason. */
export function repeated(command: AlignCommand): string {
  return commandLine(command.verb, 'ids' in command ? command.ids : []);
}
