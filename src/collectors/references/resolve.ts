import type { Reference } from '../../domain/reference.js';
import type { Snapshot } from '../../domain/repository.js';
import type { Settings } from '../../domain/settings.js';
import type { SpecDocument } from '../../domain/spec.js';

export type Resolver = (
  document: SpecDocument,
  around: { siblings: SpecDocument[]; formerPaths: readonly string[] },
) => Reference[];

export function createResolver(snapshot: Snapshot, settings: Settings): Resolver {
  return (document) =>
    document.claims.slice(0, settings.max_matches).map((claim) => ({
      ...claim,
      path: snapshot.entries.has(claim.text) ? claim.text : null,
      meant: claim.text,
    }));
}
