import { type CodeIndex, indexCode } from '../../code/code-index.js';
import { isProgram } from '../../core/paths.js';
import type { Context } from '../../engine/context.js';

/** The code of base with the branch's changes. */
export function codeOf({ merged, grammars, cache }: Context): CodeIndex {
  return indexCode(merged, grammars, cache);
}

/** The code of base alone. It is the same index if the branch changes no code. */
export function baseCodeOf({ base, grammars, cache, position, ask }: Context): CodeIndex {
  const differs = position.branchChanges.some(({ oldPath }) => isProgram(oldPath));
  return differs ? indexCode(base, grammars, cache) : ask(codeOf);
}

/** The branch may already do part of what a spec says, so a claim holds if either version bears it out. */
export function versionsOf({ ask }: Context): CodeIndex[] {
  return [...new Set([ask(codeOf), ask(baseCodeOf)])];
}
