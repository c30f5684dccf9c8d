import { type CodeIndex, indexCode } from '../../code/code-index.js';
import type { Skip } from '../../code/skip.js';
import { isSourceCode } from '../../core/file-kinds.js';
import { once } from '../../core/once.js';
import { type Context, notRun } from '../context.js';

/** How the look-ups of one check say what they left out. */
export function skipOf({ skip }: Context): Skip {
  return once((what: string, why: string) => {
    skip(notRun(what, why));
  });
}

/** The code of base with the branch's changes. */
export function codeOf({ merged, grammars, cache, ask }: Context): CodeIndex {
  return indexCode(merged, grammars, cache, ask(skipOf));
}

/** The code of base alone. It is the same index if the branch changes no code. */
export function baseCodeOf({ base, grammars, cache, position, ask }: Context): CodeIndex {
  const differs = position.branchChanges.some(({ oldPath }) => isSourceCode(oldPath));
  return differs ? indexCode(base, grammars, cache, ask(skipOf)) : ask(codeOf);
}

/** The branch may already do part of what a spec says, so a claim holds if either version bears it out. */
export function versionsOf({ ask }: Context): CodeIndex[] {
  return [...new Set([ask(codeOf), ask(baseCodeOf)])];
}
