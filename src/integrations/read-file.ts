import { lstat, readFile, readlink } from 'node:fs/promises';
import type { FileContent } from '../core/ports/repository.js';
import { decode } from './decode.js';

/** A symlink reads as its target's name, as it does in git. Anything but a file is absent. */
export async function readFileContent(
  path: string,
  maxBytes: number,
): Promise<FileContent | undefined> {
  const stats = await lstat(path).catch(() => undefined);
  if (stats?.isSymbolicLink()) return decode(await readlink(path, 'buffer'));
  if (!stats?.isFile()) return undefined;
  return stats.size > maxBytes ? { kind: 'too-large' } : decode(await readFile(path));
}
