import type { Concern } from '../core/concern.js';
import type { Redact } from '../core/redaction.js';
import type { Resolved } from '../facts/claims/claim.js';
import type { GroundTruth } from '../facts/ground-truth.js';
import type { CheckRequest } from '../facts/request.js';
import type { ResolvedSpec } from '../facts/specs/checked.js';
import type { Progress } from '../facts/work/progress.js';
import type { FeatureWork } from '../facts/work/work.js';
import type { ReviewRequest } from '../model/review/request.js';
import type { ReviewResult } from '../model/review/result.js';
import type { Snapshot } from '../repo/snapshot.js';
import type { Lowered } from './concerns.js';
import type { Memo } from './memo.js';

export interface InspectionRequest extends CheckRequest, ReviewRequest {
  memo?: Memo;
}

export interface Change extends GroundTruth {
  review: ReviewResult;
  work: FeatureWork[];
  /** Changed source files that none of those features names. */
  unnamed: string[];
}

export interface Inspection {
  change: Change;
  /** The repository as it was checked. */
  merged: Snapshot;
  /** Gravest first, redacted. */
  concerns: Concern[];
  progress: (spec: ResolvedSpec) => Progress;
  /** These two are for `explain`, and are not redacted. */
  resolved: Resolved[];
  lowered: Lowered[];
  memo: Memo;
  redact: Redact;
  timings: { git: number; build: number; files: number; total: number };
}
