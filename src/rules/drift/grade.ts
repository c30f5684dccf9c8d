import type { Severity } from '../../core/concern.js';
import { countsAsWork, isProse } from '../../core/file-kinds.js';
import type { Context } from '../../facts/context.js';
import type { Drift } from '../../facts/drift/drift.js';
import type { Impact } from '../../facts/drift/impact.js';
import type { CheckedSpec } from '../../facts/specs/checked.js';
import { progressOf } from '../../facts/work/progress.js';
import { type Reference, willDelete, willTouch } from '../../repo/reference.js';
import { citesFile, createsFile, isMeant } from '../../spec/steps.js';

/** How grave a drift may be and, unless it blocks, why no graver. */
export interface Grade {
  atMost: Severity;
  reason?: string;
}

const BLOCKS: Grade = { atMost: 'BLOCKER' };
const MAX_LISTED = 8;

function warns(reason: string): Grade {
  return { atMost: 'WARN', reason };
}

export function listed(names: string[]): string {
  const rest = names.length - MAX_LISTED;
  const shown = names.slice(0, MAX_LISTED).map((name) => `\`${name}\``);
  return [...shown, ...(rest > 0 ? [`and ${rest} more`] : [])].join(', ');
}

export function exists({ change }: Drift): boolean {
  return change.status === 'M' || change.status === 'A';
}

type NameImpact = Pick<Impact, 'names' | 'lost'>;

function removedIn({ names, lost }: NameImpact): string[] {
  return [...names.filter(({ kind }) => kind === 'removed').map(({ label }) => label), ...lost];
}

function brokenIn(impact: NameImpact): string[] {
  const signatures = impact.names.flatMap(({ label, signature }) =>
    signature === undefined ? [] : `${label} ${signature}`,
  );
  return [...removedIn(impact), ...signatures];
}

/** The symbols, other names and quoted code that are gone from the file. */
export function removedFrom({ impact }: Drift): string[] {
  return [...new Set([impact, impact.aside ?? []].flat().flatMap(removedIn))];
}

/** What held at the anchor and fails now, in a file that still exists. */
function brokenExpectations({ change, references, impact }: Drift): string[] {
  const isTaken = change.status === 'A' && references.some((it) => isMeant(it) && createsFile(it));
  return [...(isTaken ? ['the file is new'] : []), ...brokenIn(impact)];
}

/**
 * What an `ack` must have seen to cover it. A name that the spec sets aside may be one to keep or
 * one to avoid, so its loss alone blocks nothing, but it needs a reader.
 */
export function lossesOf(drift: Drift): string[] {
  const { aside } = drift.impact;
  return [...brokenExpectations(drift), ...(aside ? brokenIn(aside) : [])];
}

/** An open task is about its only file, even if its verb is not known. */
function isOrder(reference: Reference, { references }: CheckedSpec): boolean {
  const { task, targetPath } = reference;
  if (willTouch(reference)) return true;
  const isAlone = !references.some(
    (other) => other.task === task && other.targetPath !== targetPath,
  );
  return task !== null && isAlone && !citesFile(reference);
}

/** `drift_precision: file`: any change to a named file. */
function gradeByFile(drift: Drift, spec: CheckedSpec): Grade {
  const { references } = drift;
  const onlyTicks = spec.edit === 'ticked';
  if (exists(drift)) return onlyTicks ? warns('This branch only ticks its boxes.') : BLOCKS;
  const wasThePlan = onlyTicks || references.some(willDelete);
  const isHistory = references.every(({ mood }) => mood === 'done');
  return isHistory && wasThePlan ? warns('Only ticked tasks name it.') : BLOCKS;
}

function gradeCarriedOut(drift: Drift): Grade {
  const isOrdered = drift.references.some(willDelete);
  const isNamed = drift.references.some(({ mood }) => mood !== 'hypothetical');
  const isRemoval = !exists(drift) || drift.impact.names.some(({ kind }) => kind === 'removed');
  return isRemoval && isNamed && !isOrdered && !isProse(drift.path)
    ? warns('This does not block, since the work is carried out.')
    : { atMost: 'INFO' };
}

function gradeRemoval(drift: Drift, spec: CheckedSpec): Grade {
  const meant = drift.references.filter(isMeant);
  if (meant.length === 0) return warns('No open work of the spec needs it.');
  const isNeeded =
    meant.some((it) => isOrder(it, spec) || citesFile(it) || it.citedCode.length > 0) ||
    drift.impact.names.length > 0;
  return isNeeded ? BLOCKS : warns('The spec only mentions this file.');
}

function gradeEdit(drift: Drift, spec: CheckedSpec, { settings }: Context): Grade {
  const { path, references, impact, isSchemaFile, extent } = drift;
  if (spec.edit === 'ticked') return warns('This branch only ticks its boxes.');
  if (drift.isChangedOnBranch) return warns('The branch has already changed this file itself.');
  if (!countsAsWork(path)) return warns('It is prose, a manifest or a lock file.');
  if (references.every(({ mood }) => mood === 'done')) return warns('Only ticked tasks name it.');
  if (brokenExpectations(drift).length > 0) return BLOCKS;
  if (extent === 'formatting') return warns('Only comments or formatting changed.');
  if (extent === 'entries') return warns('Entries were added to a catalogue.');

  const meant = references.filter(isMeant);
  if (meant.length === 0) return warns('The spec leaves this file alone, or is unsure of it.');
  if (settings.drift_precision === 'claim')
    return warns('Nothing that the spec relies on is gone.');
  if (isSchemaFile || meant.some(({ action }) => action === 'delete')) return BLOCKS;
  if (impact.editedLines.length > 0 || impact.names.some(({ kind }) => kind === 'edited'))
    return BLOCKS;
  if (!meant.some((it) => isOrder(it, spec))) return warns('The spec only mentions this file.');
  const isSpared = impact.names.length > 0 && impact.names.every(({ kind }) => kind === 'none');
  return isSpared && impact.unreadable === undefined
    ? warns(
        `What the spec names in it is unchanged: ${listed(impact.names.map(({ label }) => label))}.`,
      )
    : BLOCKS;
}

export function gradeOf(drift: Drift, spec: CheckedSpec, context: Context): Grade {
  const isByFile = context.settings.drift_precision === 'file';
  if (!isByFile && context.ask(progressOf)(spec).state !== 'proposed')
    return gradeCarriedOut(drift);
  if (drift.references.length === 0)
    return warns('It is a schema file, though the spec does not name it.');
  if (isByFile) return gradeByFile(drift, spec);
  return exists(drift) ? gradeEdit(drift, spec, context) : gradeRemoval(drift, spec);
}
