import { languageOf } from '../../code/languages/index.js';
import { outline } from '../../code/symbols/outline.js';
import { flatMapAsync } from '../../core/group.js';
import type { FileChange } from '../../core/ports/repository.js';
import { wordsOf } from '../../core/words.js';
import { codeOf } from '../../facts/code/repository-code.js';
import type { Context } from '../../facts/context.js';
import { readChange } from '../../repo/snapshot.js';

/** For each changed file, the names that it defined and that no longer occur in it. */
export async function lostSymbols(
  context: Context,
  changes: readonly FileChange[],
): Promise<{ change: FileChange; name: string }[]> {
  const code = changes.filter(({ path, before, after }) => before && after && languageOf(path));
  return flatMapAsync(code, async (change) => {
    const [before, text] = await readChange(context.request, change);
    const known = languageOf(change.path);
    if (before === undefined || text === undefined || !known) return [];
    const kept = new Set(wordsOf(text));
    if (wordsOf(before).every((word) => kept.has(word))) return [];
    const parser = await context.ask(codeOf).files.parser(known);
    const parts = (parser && outline(before, parser, known.language)) ?? [];
    const names = parts.flatMap((part) => part.names).filter((name) => !kept.has(name));
    return names.map((name) => ({ change, name }));
  });
}
