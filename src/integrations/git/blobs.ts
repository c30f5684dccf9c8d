import { InfraError } from '../../domain/errors.js';
import type { FileContent } from '../../domain/repository.js';
import { decode } from '../decode.js';
import { parseBlobs } from './output.js';
import type { Git } from './run.js';

function lines(ids: readonly string[]): { input: string } {
  return { input: ids.map((id) => `${id}\n`).join('') };
}

/** Asks for sizes first, so that an oversized blob is never read. */
export async function readBlobs(
  git: Git,
  ids: readonly string[],
  maxBytes: number,
): Promise<Map<string, FileContent>> {
  const contents = new Map<string, FileContent>();
  if (ids.length === 0) return contents;
  const small: string[] = [];
  const sizes = await git(['cat-file', '--batch-check', '--buffer'], lines(ids));
  for (const line of sizes.toString().trim().split('\n')) {
    const [id = '', type, size] = line.split(' ');
    if (type !== 'blob')
      throw new InfraError(`The clone lacks object ${id}. Fetch or clone again.`);
    if (Number(size) > maxBytes) contents.set(id, { kind: 'too-large' });
    else small.push(id);
  }
  if (small.length === 0) return contents;
  const blobs = parseBlobs(await git(['cat-file', '--batch', '--buffer'], lines(small)));
  for (const [id, bytes] of blobs) contents.set(id, decode(bytes));
  return contents;
}
