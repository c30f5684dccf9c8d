import type { Item } from '../../spec/spec.js';
import type { Context } from '../context.js';
import type { Effects } from '../effects/effects.js';
import type { Row, SpecLine } from '../effects/table.js';
import type { CheckedSpec } from '../specs/checked.js';

/** Something that a line of a spec takes to exist. */
export interface Claim {
  at: Item;
  name: string;
}

export interface Found<Lack> {
  is: 'found';
  path?: string;
  /** What it would lack if `path` were deleted. Without this, it does not need the file to stay. */
  ifDeleted?: Lack;
}

export interface Unknown {
  is: 'unknown';
  why: string;
}

export interface Absent<Lack> {
  is: 'absent';
  /** What its kind knows of the absence, for a rule to word. */
  lack: Lack;
  /** The files that should hold it, or be it. None if it could be anywhere. */
  paths?: readonly string[];
  /** What was probably meant. */
  near?: string | null;
  /** Why it may be no fault. It then never blocks. */
  doubt?: string;
  /** It is there today, and this earlier line deletes it. */
  removedBy?: SpecLine;
  /** Only this row of a later task creates it. */
  addedLaterBy?: Row;
}

export interface Planned {
  is: 'planned';
  by: SpecLine;
  /** Of a file that its step cannot do without: every row that writes it. */
  writers?: Row[];
}

export type LookedUp<Lack> = Found<Lack> | Unknown | Absent<Lack>;

export type Resolution<Lack> = LookedUp<Lack> | Planned;

/** Where a claim is resolved. */
export interface Setting {
  spec: CheckedSpec;
  context: Context;
  effects: Effects;
}

type Awaitable<Value> = Value | Promise<Value>;

/** How one kind of claim answers the questions that `resolve` asks. */
export interface ClaimKind<Made extends Claim, Lack> {
  /** As `explain` calls it. */
  noun: string;
  /** Does base or the branch have it? */
  lookUp(claim: Made, setting: Setting): Awaitable<LookedUp<Lack>>;
  /** Does a plan add it? */
  plannedBy(claim: Made, lack: Lack, setting: Setting): Awaitable<SpecLine | undefined>;
  /** The files of which one must be there by the time of its step, and not just in the end. */
  needsAtOnce?(claim: Made, lack: Lack): readonly string[];
  /** What is costly to find out, and only matters once nothing accounts for it. */
  assess?(claim: Made, lack: Lack, setting: Setting): Awaitable<Unknown | Partial<Absent<Lack>>>;
}

export interface Resolved<Made = Claim, Lack = unknown> {
  spec: string;
  noun: string;
  claim: Made;
  resolution: Resolution<Lack>;
}

export function unknown(why: string): Unknown {
  return { is: 'unknown', why };
}
