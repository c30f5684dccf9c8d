import type { CheckedSpec } from '../../engine/change.js';
import type { InspectionRequest } from '../../engine/inspection.js';
import { type Lifecycle, plannedPath } from './facts.js';
import type { Sources } from '../../engine/sources.js';
import { invalidations } from './invalidated.js';
import { outdatedFiles } from './outdated.js';
import { tickedFiles } from './ticked.js';

/** How the branch bears on specs that base already has, and on those of other pull requests. */
export async function collectLifecycle(
  sources: Sources,
  specs: CheckedSpec[],
  request: InspectionRequest,
): Promise<Lifecycle> {
  const lifecycle: Lifecycle = { outdated: [], ticked: [], invalidations: [], openPlans: [] };
  if (request.drafts || (request.stage ?? 'full') !== 'full') return lifecycle;
  for (const spec of specs.filter(({ follows }) => follows)) {
    if (sources.settings.doc_type_rules[spec.document.docType].require_git) {
      lifecycle.outdated.push(...(await outdatedFiles(sources, spec)));
    }
    lifecycle.ticked.push(...(await tickedFiles(sources, spec)));
  }
  const plansChanges = specs.some(({ references }) => references.some(plannedPath));
  return {
    ...lifecycle,
    invalidations: await invalidations(sources, request.now),
    openPlans: (plansChanges ? await request.openPlans?.() : undefined) ?? [],
  };
}
