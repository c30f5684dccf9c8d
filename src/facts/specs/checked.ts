import type { Reference } from '../../repo/reference.js';
import type { SpecDocument } from '../../spec/spec.js';
import type { SpecEdit } from '../../spec/versions.js';

export interface Spec extends SpecEdit {
  document: SpecDocument;
  /** Of its text, whatever the line ends. */
  digest: string;
  /** The flag or the description names it. */
  named: boolean;
  /** The branch implements this spec, which base already has. */
  follows: boolean;
  /** The spec before the branch, under its former name if it moved. */
  before: SpecDocument | null;
  siblings: SpecDocument[];
}

export interface Anchor {
  /** The newest of `commits`, to show. */
  commit: string;
  /** What drift counts from: one commit, or several after criss-cross merges. */
  commits: string[];
  /** What set it: `--since`, `observed_commit`, or the spec's last edit. */
  from: 'flag' | 'observation' | 'edit';
}

export interface CheckedSpec extends Spec {
  /** The base commit that it was written against. */
  anchor: Anchor;
  /** For a followed spec: its `planned_at`, else its last commit on base. */
  plannedAt: string | null;
  references: Reference[];
  /** The documents of its feature, itself included. */
  feature: SpecDocument[];
  /**
   * The first changes when the branch edits any of those. The others are of one document each, as
   * older ledgers have them. A recorded digest that is not here shows an edit.
   */
  digests: string[];
}

/** What is known of a spec without its history. */
export type ResolvedSpec = Omit<CheckedSpec, 'digest' | 'anchor' | 'plannedAt'>;

/** The specs of a change, and those that could not be checked. */
export interface SpecSet<Kind extends Spec = CheckedSpec> {
  specs: Kind[];
  /** Specs of a disabled doc type. */
  disabled: SpecDocument[];
  unreadable: { path: string; reason: string }[];
  /** Paths after `Spec:` in the description that the repository lacks. */
  absent: string[];
}
