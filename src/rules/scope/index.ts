import type { Rule } from '../../engine/rule.js';
import { configInvalid } from './config-invalid.js';
import { notChecked } from './not-checked.js';
import { specUnreadable } from './spec-unreadable.js';

export const scopeRules: Rule[] = [configInvalid, specUnreadable, notChecked];
