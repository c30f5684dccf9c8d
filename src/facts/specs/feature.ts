import { sha256, textDigest } from '../../core/digest.js';
import { isFeatureDocument } from '../../core/paths.js';
import type { SpecDocument } from '../../spec/spec.js';
import type { Sources } from '../sources.js';
import type { Spec } from './checked.js';

/**
 * The documents that describe one piece of work, this one among them. They are in reverse order of
 * name, which puts the task list first.
 */
export function featureDocuments(
  { reader }: Pick<Sources, 'reader'>,
  { document, siblings }: Pick<Spec, 'document' | 'siblings'>,
): SpecDocument[] {
  // A `design.md` among unrelated specs has them as siblings, but is not theirs.
  const isPart = ({ path }: SpecDocument): boolean =>
    isFeatureDocument(path) ||
    (reader.isSpec(path) && reader.siblingsOf(path, [document.path]).length > 0);
  const others = reader.standsAlone(document.path) ? [] : siblings.filter(isPart);
  return [document, ...others].sort((one, other) => (one.path < other.path ? 1 : -1));
}

/** Whether the branch gives the document a text that base does not have. */
export function isEditedOnBranch({ base, merged }: Sources, { path }: SpecDocument): boolean {
  return merged.entries.get(path)?.id !== base.entries.get(path)?.id;
}

/** See `CheckedSpec.digests`. */
export function featureDigests(sources: Sources, feature: SpecDocument[]): string[] {
  const digestOf = ({ text }: SpecDocument): string => textDigest(text);
  const edited = feature.filter((document) => isEditedOnBranch(sources, document));
  return [sha256(edited.map(digestOf).sort().join()), ...feature.map(digestOf)];
}
