import {
  type AlignCommand,
  type BlockerCommand,
  commandLine,
  isRefusal,
  type Refusal,
} from './command.js';
import { concernId } from '../core/concern.js';
import type { Entry, Ledger, Origin } from './ledger.js';
import { shortened } from '../core/wording.js';

const MAX_APPLIED = 20;
const MAX_SUGGESTED_IDS = 10;

/** GitHub's times are whole seconds from several servers, so within a second only ids give an order. */
const CLOCK_GRAIN_MS = 1000;

interface VerbRule {
  /** Whether the command applies to this entry. */
  fits: (entry: Entry) => boolean;
  /** The refusal for a command that applies to none; null if that is no mistake. */
  misfit: string | null;
  change: (entry: Entry, origin: Origin, reason: string) => Partial<Entry>;
}

const VERBS: Record<BlockerCommand['verb'], VerbRule> = {
  fix: {
    fits: () => true,
    misfit: null,
    // Drift may already be settled by an `update`, which a `fix` of something else must not undo.
    change: ({ drift, gone, repair }, origin) =>
      repair && (drift || gone) ? {} : { repair: { ...origin, resolution: 'FIX_CODE' } },
  },
  update: {
    fits: () => true,
    misfit: null,
    change: ({ gone, repair }, origin) =>
      repair && gone ? {} : { repair: { ...origin, resolution: 'UPDATE_SPEC' } },
  },
  ack: {
    fits: (entry) => !entry.gone && entry.drift?.fileExists === true,
    misfit: '`ack` settles only drift on a file that still exists.',
    change: (_entry, origin, reason) => ({
      waiver: { ...origin, resolution: 'ACKNOWLEDGE', reason },
    }),
  },
  ignore: {
    fits: (entry) => !entry.gone,
    misfit: 'There is no such blocker to override.',
    change: (_entry, origin, reason) => ({ waiver: { ...origin, resolution: 'IGNORE', reason } }),
  },
  undo: {
    fits: (entry) => entry.waiver !== null,
    misfit: 'There is no such `ack` or `ignore` to withdraw.',
    change: () => ({ waiver: null }),
  },
};

/** Records a permitted command, or says why it cannot be followed. */
export function applyCommand(
  ledger: Ledger,
  command: AlignCommand,
  origin: Origin,
): Ledger | Refusal {
  const entries = 'ids' in command ? decide(ledger.entries, command, origin) : ledger.entries;
  if (isRefusal(entries)) return entries;
  return {
    ...ledger,
    entries,
    applied: [...new Set([...ledger.applied, origin.comment])].slice(-MAX_APPLIED),
    head: { ...ledger.head, aborted: command.verb === 'quit' ? origin : null },
  };
}

function decide(entries: Entry[], command: BlockerCommand, origin: Origin): Entry[] | Refusal {
  const covered = coveredBy(entries, command, origin);
  if (isRefusal(covered)) return covered;
  const { change } = VERBS[command.verb];
  // Without ids, a waiver is for what is still open; it does not replace someone else's.
  const sparesWaivers = command.ids.length === 0 && ['ack', 'ignore'].includes(command.verb);
  return entries.map((entry) =>
    covered.includes(entry) && !(sparesWaivers && entry.waiver)
      ? { ...entry, ...change(entry, origin, command.reason) }
      : entry,
  );
}

function wasListedBefore(entry: Entry, { comment, at }: Origin): boolean {
  const inTime =
    entry.listedAt === null || Date.parse(entry.listedAt) <= Date.parse(at) + CLOCK_GRAIN_MS;
  return entry.listedAfter < comment && inTime;
}

/** A page that is out of date shows an id that the blocker had before. */
function idsOf({ hash, former }: Entry): string[] {
  return [hash, ...former].map(concernId);
}

function coveredBy(entries: Entry[], command: BlockerCommand, origin: Origin): Entry[] | Refusal {
  const { verb, ids } = command;
  const { fits, misfit } = VERBS[verb];
  const seen = entries.filter((entry) => verb === 'undo' || wasListedBefore(entry, origin));
  const refuse = (reason: string): Refusal => ({ reason, instead: suggestion(entries, verb) });

  const unknown = ids.find((id) => !seen.some((entry) => idsOf(entry).includes(id)));
  if (unknown) {
    return refuse(`\`${shortened(unknown, 40)}\` was not a listed blocker when you wrote this.`);
  }
  const named = seen.filter(
    (entry) => ids.length === 0 || idsOf(entry).some((id) => ids.includes(id)),
  );
  const covered = named.filter(fits);
  const isPartial = ids.length > 0 && covered.length < named.length;
  if (misfit === null || (covered.length > 0 && !isPartial)) return covered;
  const sawNothing = verb !== 'undo' && seen.every((entry) => entry.gone);
  return refuse(sawNothing ? 'No blocker was listed when you wrote this.' : misfit);
}

function suggestion(entries: Entry[], verb: BlockerCommand['verb']): string {
  const present = entries.filter((entry) => !entry.gone);
  const ids = present.filter(VERBS[verb].fits).map(({ hash }) => concernId(hash));
  if (ids.length > 0) return commandLine(verb, ids.slice(0, MAX_SUGGESTED_IDS));
  return verb === 'ack' && present.length > 0
    ? suggestion(entries, 'ignore')
    : commandLine('check');
}
