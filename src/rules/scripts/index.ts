import type { Rule } from '../../engine/rule.js';
import { scriptMissing } from './script-missing.js';

export const scriptRules: Rule[] = [scriptMissing];
