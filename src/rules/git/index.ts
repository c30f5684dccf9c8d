import type { Rule } from '../../engine/rule.js';
import { gitAffectedFilesChanged } from './git-affected-files-changed.js';
import { gitDetached } from './git-detached.js';
import { gitDirty } from './git-dirty.js';
import { gitStale } from './git-stale.js';
import { gitStaleTime } from './git-stale-time.js';

export const gitRules: Rule[] = [
  gitAffectedFilesChanged,
  gitStale,
  gitStaleTime,
  gitDetached,
  gitDirty,
];
