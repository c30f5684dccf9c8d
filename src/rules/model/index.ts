import type { Rule } from '../../engine/rule.js';
import { modelFinding } from './model-finding.js';
import { modelUnavailable } from './model-unavailable.js';

export const modelRules: Rule[] = [modelFinding, modelUnavailable];
