import type { Severity } from '../../core/concern.js';
import { countsAsWork, isProse } from '../../core/file-kinds.js';
import type { Context } from '../../facts/context.js';
import type { Drift } from '../../facts/drift/drift.js';
import { brokenExpectations, exists, isTaken, lossesOf } from '../../facts/drift/losses.js';
import type { CheckedSpec } from '../../facts/specs/checked.js';
import { progressOf } from '../../facts/work/progress.js';
import { type Reference, willDelete, willTouch } from '../../repo/reference.js';
import { citesFile, isBareEntry, isImplied, isMeant, needsFile } from '../../spec/steps.js';

/** How grave a drift may be and, unless it blocks, why no graver. */
export interface Harm {
  atMost: Severity;
  reason?: string;
}

/** Nobody else picks so many of the same names by chance. */
const MANY_NEW_FILES = 4;

/** The first case that fits decides. */
type Case = [fits: boolean, atMost: Severity, reason?: string];

/** An open task is about its only file, even if its verb is not known. */
function isOrder(reference: Reference, { references }: CheckedSpec): boolean {
  const { task, targetPath } = reference;
  const isAlone = references.every((it) => it.task !== task || it.targetPath === targetPath);
  return willTouch(reference) || (task !== null && isAlone && !citesFile(reference));
}

/** A line of a merged spec that the branch leaves as it is, and that is neither a task nor a plain order. */
function isOldRemark(reference: Reference, { edit, addedLines }: CheckedSpec): boolean {
  const isOld = edit === 'written' && !addedLines.has(reference.line);
  return isOld && reference.task === null && !needsFile(reference);
}

/** Base has files that the spec is to create: one that the branch has merged, or many. */
function hasBegunOnBase(drift: Drift, taken: readonly Drift[]): boolean {
  const isMany = new Set(taken.map(({ path }) => path)).size >= MANY_NEW_FILES;
  return isMany || (drift.isMergedIn && taken.some(({ isMergedIn }) => isMergedIn));
}

function tableOf(
  drift: Drift,
  spec: CheckedSpec,
  taken: readonly Drift[],
  { ask, settings }: Context,
): Case[] {
  const { path, references, impact, extent } = drift;
  const isCarriedOut = ask(progressOf)(spec).state !== 'proposed';
  const meant = isCarriedOut ? [] : references.filter(isMeant);
  const orders = meant.filter((it) => isOrder(it, spec));
  const names = new Set(impact.names.map(({ kind }) => kind));
  const isNamed = references.length > 0;
  const isTicked = isNamed && references.every(({ mood }) => mood === 'done');
  const isLeftAlone = isNamed && references.every(({ mood }) => mood === 'hypothetical');
  const isDeleted = references.some(willDelete);
  const onlyTicks = spec.edit === 'ticked';
  const unnamed: Case = [!isNamed, 'WARN', 'It is a schema file that the spec does not name'];

  if (settings.drift_precision === 'file') {
    return [
      unnamed,
      [exists(drift) && onlyTicks, 'WARN', 'This branch only ticks its boxes'],
      [!exists(drift) && isTicked && (onlyTicks || isDeleted), 'WARN', 'Only ticked tasks name it'],
    ];
  }
  if (!exists(drift)) {
    const isCited = meant.some(
      (it) => !isImplied(it) && (citesFile(it) || it.citedCode.length > 0 || names.size > 0),
    );
    return [
      [orders.length > 0 || isCited, 'BLOCKER'],
      [isDeleted || isLeftAlone || isProse(path), 'INFO', 'Gone, but not needed'],
      [true, 'WARN', 'No open work of the spec needs it'],
    ];
  }
  if (isCarriedOut) {
    // On a line that is not ticked, FILE_ALREADY_EXISTS says it.
    const isTwice = isTaken(drift) && isTicked;
    // Once the branch has merged the change, its own build has shown what that breaks.
    const mayBreak = names.has('removed') && !isDeleted && !isLeftAlone && !drift.isMergedIn;
    return [[true, isTwice || mayBreak ? 'WARN' : 'INFO', 'The work is carried out']];
  }

  // What does not block is a note, unless something that the spec names is lost.
  const mild = lossesOf(drift).length > 0 ? 'WARN' : 'INFO';
  const breaks = onlyTicks ? 'WARN' : 'BLOCKER';
  const touches = settings.drift_precision === 'claim' ? 'WARN' : breaks;
  const why = onlyTicks ? 'This branch only ticks its boxes' : 'Nothing that it relies on is gone';
  const isListed = names.size === 0 && orders.every((it) => isBareEntry(it, spec.document));
  const isSpared = names.size === 1 && names.has('none') && impact.unreadable === undefined;
  return [
    [drift.isChangedOnBranch, mild, 'The branch has already changed it itself'],
    [!countsAsWork(path), mild, 'It is prose, a manifest or a lock file'],
    [isTicked, mild, 'Only ticked tasks name it'],
    // FILE_ALREADY_EXISTS speaks of the new files.
    [hasBegunOnBase(drift, taken), isTaken(drift) ? 'INFO' : mild, 'Its work has begun on base'],
    [isNamed && brokenExpectations(drift).length > 0, breaks, why],
    [extent === 'formatting', mild, 'Only comments or formatting changed'],
    unnamed,
    [meant.length === 0, mild, 'The spec leaves it alone, or is unsure of it'],
    [meant.every((it) => isOldRemark(it, spec)), mild, 'Only old remarks name it'],
    [drift.isSchemaFile, touches, why],
    [extent === 'entries', mild, 'Entries were added to a list'],
    [meant.some(willDelete) || impact.editedLines.length > 0 || names.has('edited'), touches, why],
    [orders.length === 0 || isListed, mild, 'The spec only mentions or lists it'],
    [isSpared, mild, 'What the spec names in it is unchanged'],
    [true, touches, why],
  ];
}

/** `taken` are the new files of the spec's feature that base has added. */
export function harmOf(
  drift: Drift,
  spec: CheckedSpec,
  taken: readonly Drift[],
  context: Context,
): Harm {
  const [, atMost = 'BLOCKER', reason] =
    tableOf(drift, spec, taken, context).find(([fits]) => fits) ?? [];
  return atMost === 'BLOCKER' ? { atMost } : { atMost, reason };
}
