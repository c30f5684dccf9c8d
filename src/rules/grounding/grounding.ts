import type { CheckedSpec } from '../../engine/change.js';
import type { Grounding } from './facts.js';
import type { Sources } from '../../engine/sources.js';
import { collectCitations } from './citations.js';
import { collectMissing } from './missing.js';

/** Where the specs' references and the repository disagree. */
export async function collectGrounding(sources: Sources, specs: CheckedSpec[]): Promise<Grounding> {
  const [missing, citations] = await Promise.all([
    collectMissing(sources, specs),
    collectCitations(sources, specs),
  ]);
  return { missing, citations };
}
