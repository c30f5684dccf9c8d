import type { Rule } from '../../engine/rule.js';
import { planContract } from './plan-contract.js';
import { planDecisionUnknown } from './plan-decision-unknown.js';
import { planDependency } from './plan-dependency.js';
import { planNotConverged } from './plan-not-converged.js';
import { planOwnership } from './plan-ownership.js';
import { planTaskIncomplete } from './plan-task-incomplete.js';
import { planWaveConflict } from './plan-wave-conflict.js';

export const planRules: Rule[] = [
  planContract,
  planDecisionUnknown,
  planDependency,
  planNotConverged,
  planOwnership,
  planTaskIncomplete,
  planWaveConflict,
];
