import type { Rule } from '../../domain/rule.js';
import { scriptMissing } from './script-missing.js';

export const scriptRules: Rule[] = [scriptMissing];
