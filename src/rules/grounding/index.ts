import type { Rule } from '../../domain/rule.js';
import { fileMissing } from './file-missing.js';

export const groundingRules: Rule[] = [fileMissing];
