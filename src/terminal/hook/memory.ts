import { appendFileSync, existsSync, mkdirSync, readFileSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type * as z from 'zod/mini';
import { jsonLines } from '../../core/json.js';
import { cacheFolder, removeOldFiles } from '../cache.js';

/**
 * A list that lasts from one hook of a conversation to the next. It is only added to, with one write,
 * so hooks that run at once lose nothing and see the same order. If it cannot be kept, it is empty.
 */
export interface Memory<Entry> {
  read(): Entry[];
  add(entry: Entry): void;
  clear(): void;
}

export function openMemory<Entry>(
  conversation: string | undefined,
  kind: 'turn' | 'claims',
  schema: z.ZodMiniType<Entry>,
): Memory<Entry> {
  const cache = conversation && cacheFolder();

  /** A full or read-only disk must not cost the agent its findings. */
  function withFile<Result>(use: (file: string, cache: string) => Result): Result | undefined {
    if (!cache) return undefined;
    try {
      const name = `${encodeURIComponent(conversation)}.${kind}`;
      return use(join(cache, 'conversations', name), cache);
    } catch {
      return undefined;
    }
  }

  return {
    read: () => withFile((file) => jsonLines(readFileSync(file, 'utf8'), schema)) ?? [],
    add: (entry) =>
      withFile((file, cache) => {
        const isNew = !existsSync(file);
        mkdirSync(dirname(file), { recursive: true });
        // The line break comes first, to end a line that a full disk has cut.
        appendFileSync(file, `\n${JSON.stringify(entry)}`, { mode: 0o600 });
        // Once in a conversation, and not on the hook's quick paths.
        if (isNew && kind === 'claims') removeOldFiles(cache);
      }),
    clear: () =>
      withFile((file) => {
        rmSync(file, { force: true });
      }),
  };
}
