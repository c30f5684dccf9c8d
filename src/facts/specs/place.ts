import { createResolver } from '../../repo/resolve.js';
import type { CheckRequest } from '../request.js';
import type { Sources } from '../sources.js';
import { anchorOf, plannedAt } from './anchor.js';
import type { CheckedSpec, Spec } from './checked.js';
import { featureDigests, featureDocuments } from './feature.js';

/** Places each spec in base's history, and its claims in the repository. */
export async function placeSpecs(
  sources: Sources,
  specs: readonly Spec[],
  request: CheckRequest,
): Promise<CheckedSpec[]> {
  const { repository, position, merged, settings } = sources;
  const resolve = createResolver(merged, settings);
  const placed: CheckedSpec[] = [];
  for (const spec of specs) {
    const feature = featureDocuments(sources, spec);
    const digests = featureDigests(sources, feature);
    const anchor = await anchorOf(sources, { ...spec, feature, digests }, request);
    const planned = await plannedAt(sources, spec);
    // Where drift is off, nothing else would speak of a file that is gone.
    const { require_git } = settings.doc_type_rules[spec.document.docType];
    const changes = [
      ...(require_git ? await repository.diff(anchor.commit, position.base.commit) : []),
      ...(planned ? await repository.diff(planned, position.base.commit) : []),
    ];
    const formerPaths = changes
      .filter(({ status }) => status === 'D' || status === 'R')
      .map(({ oldPath }) => oldPath);
    const laterPaths = changes.filter(({ status }) => status === 'A').map(({ path }) => path);
    const references = resolve(spec.document, { siblings: spec.siblings, formerPaths, laterPaths });
    placed.push({ ...spec, anchor, plannedAt: planned, references, feature, digests });
  }
  return placed;
}
