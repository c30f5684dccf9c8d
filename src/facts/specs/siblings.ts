import { textOf } from '../../core/ports/repository.js';
import type { SpecDocument } from '../../spec/spec.js';
import type { Sources } from '../sources.js';

/** The other documents of each one's feature, read from the repository in one batch. */
export async function readSiblings(
  { merged, reader }: Pick<Sources, 'merged' | 'reader'>,
  documents: readonly SpecDocument[],
): Promise<Map<string, SpecDocument[]>> {
  if (documents.length === 0) return new Map();
  const drafts = documents.map(({ path }) => path).filter((path) => !merged.entries.has(path));
  const candidates = merged.entries.keys().concat(drafts);
  const wanted = documents.map(({ path }) => [path, reader.siblingsOf(path, candidates)] as const);
  const known = new Map(documents.map((document) => [document.path, document]));
  const unread = wanted.flatMap(([, paths]) => paths).filter((path) => !known.has(path));
  for (const [path, content] of await merged.read(unread)) {
    const text = textOf(content);
    if (text !== undefined) known.set(path, reader.read(path, text));
  }
  return new Map(wanted.map(([path, paths]) => [path, paths.flatMap((at) => known.get(at) ?? [])]));
}
