import type { Stage } from '../facts/request.js';
import { baselineBuildFailure } from './baseline/baseline-build-failure.js';
import { schemaMissing } from './baseline/schema-missing.js';
import { validationFailure } from './baseline/validation-failure.js';
import { callMismatch } from './code/call-mismatch.js';
import { fixtureMissing } from './code/fixture-missing.js';
import { importMissing } from './code/import-missing.js';
import { memberMissing } from './code/member-missing.js';
import { nameMissing } from './code/name-missing.js';
import { nameMisspelt } from './code/name-misspelt.js';
import { nameNotImported } from './code/name-not-imported.js';
import { nameTaken } from './code/name-taken.js';
import { nameUndefined } from './code/name-undefined.js';
import { packageUndeclared } from './code/package-undeclared.js';
import { quoteMissing } from './code/quote-missing.js';
import { checkBroken } from './commands/check-broken.js';
import { commandCannotRun } from './commands/command-cannot-run.js';
import { scriptMissing } from './commands/script-missing.js';
import { toolUndeclared } from './commands/tool-undeclared.js';
import { debugEvidenceStale } from './debug/debug-evidence-stale.js';
import { debugSymptomNotReproduced } from './debug/debug-symptom-not-reproduced.js';
import { debugVersionUnpinned } from './debug/debug-version-unpinned.js';
import { gitAffectedFilesChanged } from './drift/git-affected-files-changed.js';
import { gitDetached } from './git/git-detached.js';
import { gitDirty } from './git/git-dirty.js';
import { gitStale } from './git/git-stale.js';
import { gitStaleTime } from './git/git-stale-time.js';
import { citationStale } from './grounding/citation-stale.js';
import { fileAlreadyExists } from './grounding/file-already-exists.js';
import { fileMissing } from './grounding/file-missing.js';
import { lineOutOfRange } from './grounding/line-out-of-range.js';
import { referenceLimit } from './grounding/reference-limit.js';
import { symbolMissing } from './grounding/symbol-missing.js';
import { cssVariableMissing } from './keys/css-variable-missing.js';
import { localeKeyMissing } from './keys/locale-key-missing.js';
import { dependencyUnplanned } from './lifecycle/dependency-unplanned.js';
import { openPrOverlap } from './lifecycle/open-pr-overlap.js';
import { specInvalidated } from './lifecycle/spec-invalidated.js';
import { specOutdated } from './lifecycle/spec-outdated.js';
import { taskNotDone } from './lifecycle/task-not-done.js';
import { testNotWritten } from './lifecycle/test-not-written.js';
import { modelFinding } from './model/model-finding.js';
import { modelUnavailable } from './model/model-unavailable.js';
import { numberTaken } from './numbers/number-taken.js';
import { deltaNotArchivable } from './openspec/delta-not-archivable.js';
import { requirementConflict } from './openspec/requirement-conflict.js';
import { planContract } from './plan/plan-contract.js';
import { planDecisionUnknown } from './plan/plan-decision-unknown.js';
import { planDependency } from './plan/plan-dependency.js';
import { planNotConverged } from './plan/plan-not-converged.js';
import { planOwnership } from './plan/plan-ownership.js';
import { planTaskIncomplete } from './plan/plan-task-incomplete.js';
import { planWaveConflict } from './plan/plan-wave-conflict.js';
import { requirementUnmatched } from './plan/requirement-unmatched.js';
import { taskUnknown } from './plan/task-unknown.js';
import type { Rule } from './rule.js';
import { columnMissing } from './schema/column-missing.js';
import { schemaConflict } from './schema/schema-conflict.js';
import { configInvalid } from './scope/config-invalid.js';
import { notChecked } from './scope/not-checked.js';
import { specNotFound } from './scope/spec-not-found.js';
import { specUnreadable } from './scope/spec-unreadable.js';

export const RULES: readonly Rule[] = [
  gitAffectedFilesChanged,
  gitStale,
  gitStaleTime,
  gitDetached,
  gitDirty,
  baselineBuildFailure,
  validationFailure,
  schemaMissing,
  schemaConflict,
  columnMissing,
  citationStale,
  fileAlreadyExists,
  fileMissing,
  lineOutOfRange,
  referenceLimit,
  symbolMissing,
  importMissing,
  packageUndeclared,
  nameMissing,
  nameMisspelt,
  nameUndefined,
  nameNotImported,
  nameTaken,
  fixtureMissing,
  memberMissing,
  callMismatch,
  quoteMissing,
  scriptMissing,
  commandCannotRun,
  checkBroken,
  toolUndeclared,
  cssVariableMissing,
  localeKeyMissing,
  taskUnknown,
  requirementUnmatched,
  numberTaken,
  deltaNotArchivable,
  requirementConflict,
  openPrOverlap,
  specOutdated,
  taskNotDone,
  testNotWritten,
  dependencyUnplanned,
  specInvalidated,
  debugSymptomNotReproduced,
  debugVersionUnpinned,
  debugEvidenceStale,
  planContract,
  planDecisionUnknown,
  planDependency,
  planNotConverged,
  planOwnership,
  planTaskIncomplete,
  planWaveConflict,
  modelFinding,
  modelUnavailable,
  configInvalid,
  specNotFound,
  specUnreadable,
  notChecked,
];

export const RULES_OF_STAGE: Record<Stage, readonly Rule[]> = {
  full: RULES,
  delta: [gitAffectedFilesChanged, specUnreadable],
  quick: [gitStale],
};

/** Those that read files. A merged spec has no branch to judge. */
export const RULES_OF_AUDIT = RULES.filter(({ phase, category }) => !phase && category !== 'GIT');
