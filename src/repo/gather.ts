import DataLoader from 'dataloader';
import { LRUCache } from 'lru-cache';
import { once } from '../core/once.js';
import { type FileContent, type Repository, textOf } from '../core/ports/repository.js';

const MAX_KEPT_CHARACTERS = 16_000_000;

/**
 * Joins the blob reads of one turn of the event loop into one batch, so that rules can ask file by
 * file and a blobless clone still fetches once. Recent blobs are kept by their id.
 */
export function withGatheredReads(repository: Repository): Repository {
  const loaderFor = once((maxBytes: number) => {
    const kept = new LRUCache<string, FileContent>({
      maxSize: MAX_KEPT_CHARACTERS,
      sizeCalculation: (content, id) => id.length + (textOf(content)?.length ?? 0),
    });
    const read = async (ids: readonly string[]): Promise<(FileContent | undefined)[]> => {
      const known = ids.map((id) => kept.get(id));
      const fresh = await repository.blobs(
        ids.filter((_, index) => !known[index]),
        maxBytes,
      );
      for (const [id, content] of fresh) kept.set(id, content);
      return ids.map((id, index) => known[index] ?? fresh.get(id));
    };
    return new DataLoader(read, { cache: false, batchScheduleFn: setImmediate });
  });
  return {
    ...repository,
    async blobs(ids, maxBytes) {
      const contents = await Promise.all(ids.map((id) => loaderFor(maxBytes).load(id)));
      return new Map(ids.flatMap((id, index) => (contents[index] ? [[id, contents[index]]] : [])));
    },
  };
}
