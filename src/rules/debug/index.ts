import type { Rule } from '../../engine/rule.js';
import { debugEvidenceStale } from './debug-evidence-stale.js';
import { debugSymptomNotReproduced } from './debug-symptom-not-reproduced.js';
import { debugVersionUnpinned } from './debug-version-unpinned.js';

export const debugRules: Rule[] = [
  debugSymptomNotReproduced,
  debugVersionUnpinned,
  debugEvidenceStale,
];
