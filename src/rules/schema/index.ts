import type { Rule } from '../../domain/rule.js';
import { schemaConflict } from './schema-conflict.js';

export const schemaRules: Rule[] = [schemaConflict];
