import { merge } from 'node-diff3';
import { sha256 } from '../../core/digest.js';
import { textOf } from '../../core/ports/repository.js';
import { readChange, type Snapshot } from '../../repo/snapshot.js';
import type { Sources } from '../sources.js';
import type { Position } from './position.js';

/** The merge takes quadratic time at worst. */
const MAX_LINES = 2000;

function mergeTexts(...texts: (string | undefined)[]): string | undefined {
  const [ours, old, theirs] = texts
    .map((text) => text?.split(/\r?\n/))
    .map((lines) => (lines && lines.length <= MAX_LINES ? lines : undefined));
  const outcome = ours && old && theirs && merge(ours, old, theirs);
  return outcome && !outcome.conflict ? outcome.result.join('\n') : undefined;
}

/**
 * As `merged`, but a file that both sides changed has the edits of both, unless they conflict.
 * Its line numbers are neither side's, so this is for settings and manifests only.
 */
export function combined({
  repository,
  base,
  merged,
  position,
}: Pick<Sources, 'repository' | 'base' | 'merged'> & {
  position: Pick<Position, 'branchChanges' | 'workingTree'>;
}): Snapshot {
  const read: Snapshot['read'] = async (paths, maxBytes) => {
    const contents = await merged.read(paths, maxBytes);
    const contested = position.branchChanges
      .filter(({ status, path }) => status === 'M' && contents.has(path))
      .filter(
        ({ path, before }) => base.entries.has(path) && base.entries.get(path)?.id !== before?.id,
      )
      // In the midst of a merge, an uncommitted file already has both.
      .filter(({ path }) => !position.workingTree?.uncommitted.includes(path));
    for (const change of contested) {
      const { path } = change;
      const onBase = await readChange(
        { repository },
        { ...change, after: base.entries.get(path) ?? null },
      );
      const text = mergeTexts(textOf(contents.get(path)), ...onBase);
      if (text !== undefined) contents.set(path, { kind: 'text', text, sha256: sha256(text) });
    }
    return contents;
  };
  return { ...merged, read, text: async (path) => textOf((await read([path])).get(path)) };
}
