import type { Context } from '../../facts/context.js';

/** Where the branch stands matters only to a spec whose type asks for it. */
export function wantsGit({ specs, settings }: Context): boolean {
  return specs.some(({ document }) => settings.doc_type_rules[document.docType].require_git);
}
