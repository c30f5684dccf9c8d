import {
  appendFileSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
} from 'node:fs';
import { join } from 'node:path';
import type * as z from 'zod/mini';
import { cacheFolder } from '../cache.js';
import { jsonLines } from './json-lines.js';

const KEPT_MS = 30 * 24 * 60 * 60 * 1000;

/**
 * A list that lasts from one hook of a conversation to the next. It is only added to, with one write,
 * so hooks that run at once lose nothing and see the same order. If it cannot be kept, it is empty.
 */
export interface Memory<Entry> {
  read(): Entry[];
  add(entry: Entry): void;
  clear(): void;
}

function removeOldFiles(folder: string): void {
  for (const file of readdirSync(folder).map((name) => join(folder, name))) {
    const { mtimeMs = Infinity } = statSync(file, { throwIfNoEntry: false }) ?? {};
    if (mtimeMs < Date.now() - KEPT_MS) rmSync(file, { force: true });
  }
}

export function openMemory<Entry>(
  conversation: string | undefined,
  kind: 'turn' | 'claims',
  schema: z.ZodMiniType<Entry>,
): Memory<Entry> {
  const cache = conversation && cacheFolder();

  /** A full or read-only disk must not cost the agent its findings. */
  function withFile<Result>(use: (file: string, folder: string) => Result): Result | undefined {
    if (!cache) return undefined;
    const folder = join(cache, 'conversations');
    try {
      return use(join(folder, `${encodeURIComponent(conversation)}.${kind}`), folder);
    } catch {
      return undefined;
    }
  }

  return {
    read: () => withFile((file) => jsonLines(readFileSync(file, 'utf8').split('\n'), schema)) ?? [],
    add: (entry) =>
      withFile((file, folder) => {
        const isNew = !existsSync(file);
        mkdirSync(folder, { recursive: true });
        // The line break comes first, to end a line that a full disk has cut.
        appendFileSync(file, `\n${JSON.stringify(entry)}`, { mode: 0o600 });
        if (isNew) removeOldFiles(folder);
      }),
    clear: () =>
      withFile((file) => {
        rmSync(file, { force: true });
      }),
  };
}
