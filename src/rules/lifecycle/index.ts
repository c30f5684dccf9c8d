import type { Rule } from '../../engine/rule.js';
import { openPrOverlap } from './open-pr-overlap.js';
import { specInvalidated } from './spec-invalidated.js';
import { specOutdated } from './spec-outdated.js';
import { taskNotDone } from './task-not-done.js';

export const lifecycleRules: Rule[] = [openPrOverlap, specOutdated, taskNotDone, specInvalidated];
