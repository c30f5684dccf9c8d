import type { CheckedSpec } from '../../domain/change.js';
import type { Grounding } from '../../domain/grounding.js';
import type { Sources } from '../../domain/sources.js';
import { ignoredAmong } from './ignored.js';

export async function collectGrounding(sources: Sources, specs: CheckedSpec[]): Promise<Grounding> {
  const absent = specs.flatMap((spec) =>
    spec.references
      .filter(({ path, intent, ticked }) => !path && !ticked && /modify|delete/.test(intent))
      .map((reference) => ({ spec: spec.document.path, reference })),
  );
  const ignored = await ignoredAmong(
    sources.merged,
    absent.map(({ reference }) => reference.text),
  );
  return { missing: absent.filter(({ reference }) => !ignored.has(reference.text)) };
}
