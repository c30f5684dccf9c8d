import { LRUCache } from 'lru-cache';

/** Gives what was computed for a key, which names content such as a blob. `size` is its length. */
export type Cache = <Value>(key: string, size: number, compute: () => Value) => Value;

/** A parse takes some thirty times the memory of its text. */
const MAX_PARSED_CHARACTERS = 4_000_000;

/** Forgets what was used longest ago, so that a long-lived process stays small. */
export function createCache(): Cache {
  const known = new LRUCache<string, { value: unknown }>({ maxSize: MAX_PARSED_CHARACTERS });
  return <Value>(key: string, size: number, compute: () => Value): Value => {
    const entry = known.get(key) ?? { value: compute() };
    known.set(key, entry, { size: size + key.length });
    return entry.value as Value;
  };
}
