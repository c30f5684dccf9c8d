import type { Change } from '../../engine/change.js';

/** Where the branch stands matters only to a spec whose type asks for it. */
export function wantsGit({ specs, settings }: Change): boolean {
  return specs.some(({ document }) => settings.doc_type_rules[document.docType].require_git);
}
