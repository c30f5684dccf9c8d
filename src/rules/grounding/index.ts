import type { Rule } from '../../engine/rule.js';
import { citationStale } from './citation-stale.js';
import { fileAlreadyExists } from './file-already-exists.js';
import { fileMissing } from './file-missing.js';
import { lineOutOfRange } from './line-out-of-range.js';
import { referenceLimit } from './reference-limit.js';
import { symbolMissing } from './symbol-missing.js';

export const groundingRules: Rule[] = [
  citationStale,
  fileAlreadyExists,
  fileMissing,
  lineOutOfRange,
  referenceLimit,
  symbolMissing,
];
