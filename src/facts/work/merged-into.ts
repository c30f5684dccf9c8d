import { scanDeclarations } from '../../code/scan.js';
import { isSourceCode } from '../../core/file-kinds.js';
import { fileNameOf } from '../../core/paths.js';
import { textOf } from '../../core/ports/repository.js';
import type { Snapshot } from '../../repo/snapshot.js';

/** Those planned files that are named after a class which one of `paths` declares. */
export async function mergedInto(
  snapshot: Snapshot,
  paths: readonly string[],
  planned: readonly string[],
): Promise<string[]> {
  const classOf = (path: string): string => /^[A-Z]\w+(?=\.\w+$)/.exec(fileNameOf(path))?.[0] ?? '';
  if (!planned.some(classOf)) return [];
  const contents = [...(await snapshot.read(paths.filter(isSourceCode))).values()];
  const declared = new Set(
    contents.flatMap((it) => scanDeclarations(textOf(it) ?? '').map(({ name }) => name)),
  );
  return planned.filter((path) => declared.has(classOf(path)));
}
