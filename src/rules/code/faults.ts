import { type Mismatch, mismatchOf } from '../../code/calls.js';
import type { CodeIndex } from '../../code/code-index.js';
import type { Scope } from '../../code/follow.js';
import { isAnyGenerated } from '../../code/generated.js';
import type { MissingLink } from '../../code/lookup.js';
import { ENCLOSING, type Import, rootOf, type Use } from '../../code/model.js';
import { flatMapAsync } from '../../core/group.js';
import { placeIn, type Proposal, proposalsOf } from '../../facts/code/proposals.js';
import { versionsOf } from '../../facts/code/repository-code.js';
import type { Context } from '../../facts/context.js';
import { plannedOf } from '../../facts/effects/effects.js';
import { perSpec } from '../../facts/per-spec.js';
import type { CheckedSpec } from '../../facts/specs/checked.js';
import type { Item } from '../../spec/spec.js';

const SILENCES_COMPILER = /@ts-(expect-error|ignore)|# type: ignore/;

type UseOutcome = 'holds' | 'unknown' | { missing: MissingLink } | { mismatch: Mismatch };

/** An import or a use, in a spec's code, that the repository contradicts. */
export type Fault = Exclude<UseOutcome, string> & {
  at: Item;
  what: Import | Use;
};

async function outcomeOf(what: Import | Use, scope: Scope, code: CodeIndex): Promise<UseOutcome> {
  const answer = await code.follow(what, scope);
  if ('absent' in answer) return { missing: answer.absent };
  if ('unknown' in answer) return 'unknown';
  const mismatch = 'role' in what && mismatchOf(what, answer.found);
  return mismatch ? { mismatch } : 'holds';
}

/** Code that may be for several files is at fault only if it holds in none of them. */
async function faultOf(
  what: Import | Use,
  proposal: Proposal,
  code: CodeIndex,
): Promise<Fault | null> {
  const outcomes = await Promise.all(proposal.scopes.map((scope) => outcomeOf(what, scope, code)));
  const root = rootOf(what.reference);
  // A name that only one of the files has in reach shows that the code is for that file.
  const nameIdentifiesFile =
    root.kind === 'name' &&
    root.name !== ENCLOSING &&
    !proposal.source.imports.some((it) => it.as === root.name);
  if (outcomes.includes('holds') || (outcomes.includes('unknown') && !nameIdentifiesFile))
    return null;
  const outcome = outcomes.find((it) => it !== 'unknown');
  // A wrong import is reported once, and not again at each use of its name.
  const isOfImport =
    typeof outcome === 'object' &&
    'missing' in outcome &&
    /module|package/.test(outcome.missing.kind);
  if (isOfImport && root.kind !== 'module') return null;
  // After `use std::fmt;`, `use fmt::Display;` names no crate.
  const isBound = ({ as, reference }: Import): boolean =>
    root.kind === 'module' &&
    reference.kind === 'member' &&
    as === root.specifier &&
    rootOf(reference) !== root;
  if (isOfImport && proposal.source.imports.some(isBound)) return null;
  return typeof outcome === 'object'
    ? { ...outcome, at: placeIn(proposal.listing, what.line), what }
    : null;
}

async function faultsIn(proposal: Proposal, context: Context): Promise<Fault[]> {
  const { imports, uses } = proposal.source;
  const wanted = [
    ...imports.filter(({ isOptional }) => !isOptional),
    ...uses.filter(({ role }) => role !== 'fixture'),
  ];
  const lines = proposal.listing.text.split('\n');
  return flatMapAsync(wanted, async (what) => {
    if (SILENCES_COMPILER.test(lines.slice(Math.max(0, what.line - 2), what.line).join()))
      return [];
    let fault: Fault | null = null;
    for (const code of context.ask(versionsOf)) {
      const found = await faultOf(what, proposal, code);
      if (!found) return [];
      fault ??= found;
    }
    return fault ? [fault] : [];
  });
}

function filesOf(fault: Fault): readonly string[] {
  if ('mismatch' in fault) return [fault.mismatch.callee.path];
  const { missing } = fault;
  if (missing.kind === 'package') return [];
  if (missing.kind === 'module') return missing.expected.slice(0, 2);
  return missing.kind === 'export' ? missing.module.files : missing.owners.map(({ path }) => path);
}

/** Whether a step of the plans, or a generator, would mend it. */
export async function isExcused(
  fault: Fault,
  spec: CheckedSpec,
  context: Context,
): Promise<boolean> {
  const planned = context.ask(plannedOf)(spec);
  const isPlanned =
    'mismatch' in fault ? planned.changes(fault.mismatch) : planned.provides(fault.missing);
  return (await isPlanned) || isAnyGenerated(filesOf(fault), context.merged);
}

/** The faults of a spec's proposed code that no step of its plans would mend. */
export function faultsOf(context: Context): (spec: CheckedSpec) => Promise<Fault[]> {
  return perSpec(async (spec) => {
    const faults = await flatMapAsync(await context.ask(proposalsOf)(spec), (it) =>
      faultsIn(it, context),
    );
    return flatMapAsync(faults, async (fault) =>
      (await isExcused(fault, spec, context)) ? [] : [fault],
    );
  });
}
