import { type Context, requirementsOf } from '../../facts/context.js';

/** Where the branch stands matters only to a spec whose type asks for it. */
export function wantsGit(context: Context): boolean {
  return context.specs.some((spec) => requirementsOf(context, spec).require_git);
}
