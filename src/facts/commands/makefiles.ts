import { posix } from 'node:path';
import { type Makefile, readMakefile } from '../../code/scripts/makefile.js';
import { matchGlobs } from '../../core/globs.js';
import { flatMapAsync } from '../../core/group.js';
import type { Snapshot } from '../../repo/snapshot.js';

/** Each level of includes costs one read. Past the last, any target may exist. */
const MAX_LEVELS = 3;

function includedBy(makefile: Makefile, folder: string, { entries }: Snapshot): string[] | null {
  const lists = makefile.includes.map(({ path: written, optional }) => {
    const path = posix.join(folder, written);
    // These hold variables and the dependencies of object files, never a target to call.
    if (/\.(env|d)\b/.test(written)) return [];
    if (written.includes('$')) return null;
    if (written.includes('*')) return entries.keys().filter(matchGlobs([path]));
    return entries.has(path) || !optional ? [path] : [];
  });
  return lists.every((list) => list !== null) ? lists.flat() : null;
}

/** A makefile with all that it includes, for make run in `folder`. A part that cannot be read is null. */
export async function withIncludes(
  path: string,
  folder: string,
  snapshot: Snapshot,
  level = 0,
): Promise<(Makefile | null)[]> {
  const text = level < MAX_LEVELS ? await snapshot.text(path) : undefined;
  if (text === undefined) return [null];
  const makefile = readMakefile(text);
  const included = includedBy(makefile, folder, snapshot);
  const read = (it: string): Promise<(Makefile | null)[]> =>
    withIncludes(it, folder, snapshot, level + 1);
  return [makefile, ...(included ? await flatMapAsync([...new Set(included)], read) : [null])];
}
