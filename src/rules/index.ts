import type { Stage } from '../engine/change.js';
import type { Rule } from '../engine/rule.js';
import { baselineRules } from './baseline/index.js';
import { scopeRules } from './scope/index.js';
import { specUnreadable } from './scope/spec-unreadable.js';
import { debugRules } from './debug/index.js';
import { gitAffectedFilesChanged } from './git/git-affected-files-changed.js';
import { gitStale } from './git/git-stale.js';
import { gitRules } from './git/index.js';
import { groundingRules } from './grounding/index.js';
import { lifecycleRules } from './lifecycle/index.js';
import { modelRules } from './model/index.js';
import { planRules } from './plan/index.js';
import { schemaRules } from './schema/index.js';
import { scriptRules } from './scripts/index.js';

export const RULES: readonly Rule[] = [
  ...gitRules,
  ...baselineRules,
  ...schemaRules,
  ...groundingRules,
  ...scriptRules,
  ...lifecycleRules,
  ...debugRules,
  ...planRules,
  ...modelRules,
  ...scopeRules,
];

export const RULES_OF_STAGE: Record<Stage, readonly Rule[]> = {
  full: RULES,
  delta: [gitAffectedFilesChanged, specUnreadable],
  quick: [gitStale],
};
