import type { Baseline } from '../collectors/baseline/results.js';
import type { Debate } from '../model/debate/outcome.js';
import type { DebugFacts } from '../rules/debug/facts.js';
import type { Drift } from '../rules/drift/facts.js';
import type { Grounding } from '../rules/grounding/facts.js';
import type { Lifecycle } from '../rules/lifecycle/facts.js';
import type { PlanFacts } from '../spec/plan/plan.js';
import type { Position } from '../collectors/position-type.js';
import type { Reference } from '../repo/reference.js';
import type { Tree } from '../core/ports/repository.js';
import type { ReviewResult } from '../model/review/result.js';
import type { ScriptFacts } from '../rules/scripts/facts.js';
import type { Settings } from '../config/settings.js';
import type { SpecDocument } from '../spec/spec.js';
import type { TableFacts } from '../rules/schema/facts.js';

export const STAGES = ['full', 'delta', 'quick'] as const;
export type Stage = (typeof STAGES)[number];

export interface Spec {
  document: SpecDocument;
  /** Of its text, whatever the line ends. */
  digest: string;
  /** What the branch does to it. An `unchanged` spec was named, by flag or in the description. */
  edit: 'written' | 'ticked' | 'unchanged';
  /** The branch implements this spec, which base already has. */
  follows: boolean;
  /** The spec before the branch, under its former name if it moved. */
  before: SpecDocument | null;
  /** Lines that the branch adds or rewrites. Ticking a box adds none. */
  addedLines: ReadonlySet<number>;
  /** Tasks that are unticked before the branch and ticked on it. */
  tickedLines: ReadonlySet<number>;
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
}

export interface UnreadableSpec {
  path: string;
  reason: string;
}

/** Everything that was collected. Rules see nothing else. */
export interface Facts {
  settings: Settings;
  stage: Stage;
  now: Date;
  position: Position;
  /** Base's tip, and the repository: that tip with the branch's changes applied. */
  files: Record<'base' | 'merged', Tree>;
  specs: CheckedSpec[];
  /** Specs of a disabled doc type. */
  disabled: SpecDocument[];
  unreadable: UnreadableSpec[];
  /** Paths after `Spec:` in the description that the repository lacks. */
  absent: string[];
  /** Why the branch's own settings would not load. */
  invalidSettings: { path: string; message: string } | null;
  baseline: Baseline;
  drift: Drift[];
  grounding: Grounding;
  scripts: ScriptFacts;
  tables: TableFacts;
  debug: DebugFacts[];
  lifecycle: Lifecycle;
  plans: PlanFacts;
  debates: Debate[];
}

export interface Change extends Facts {
  review: ReviewResult;
}
