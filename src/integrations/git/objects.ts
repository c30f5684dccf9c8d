import type { FileContent } from '../../core/ports/repository.js';
import { decode } from '../decode.js';
import type { Batch } from './batch.js';
import { parseBlobs } from './output.js';

export async function findCommit(headers: Batch, revision: string): Promise<string | null> {
  if (/[\0\r\n]/.test(revision)) return null;
  const header = await headers.ask([`${revision}^{commit}`]);
  return /^([\da-f]+) commit \d+\n$/.exec(header.toString())?.[1] ?? null;
}

/** Asks for sizes first, so that an oversized blob is never read. */
export async function readBlobs(
  { headers, contents }: Record<'headers' | 'contents', Batch>,
  ids: readonly string[],
  maxBytes: number,
): Promise<Map<string, FileContent>> {
  const blobs = new Map<string, FileContent>();
  const small: string[] = [];
  for (const header of (await headers.ask(ids)).toString().split('\n').slice(0, -1)) {
    const [id = '', type, size] = header.split(' ');
    if (type !== 'blob') continue;
    if (Number(size) > maxBytes) blobs.set(id, { kind: 'too-large' });
    else small.push(id);
  }
  for (const [id, bytes] of parseBlobs(await contents.ask(small))) blobs.set(id, decode(bytes));
  return blobs;
}
