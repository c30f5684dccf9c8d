import type { Rule } from '../../engine/rule.js';
import { schemaConflict } from './schema-conflict.js';

export const schemaRules: Rule[] = [schemaConflict];
