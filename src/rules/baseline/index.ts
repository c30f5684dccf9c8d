import type { Rule } from '../../engine/rule.js';
import { baselineBuildFailure } from './baseline-build-failure.js';
import { schemaMissing } from './schema-missing.js';
import { validationFailure } from './validation-failure.js';

export const baselineRules: Rule[] = [baselineBuildFailure, validationFailure, schemaMissing];
