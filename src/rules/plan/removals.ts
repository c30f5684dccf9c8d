import { textOf } from '../../core/ports/repository.js';
import type { Sources } from '../../facts/sources.js';
import { readEntries } from '../../repo/snapshot.js';
import type { Plan } from '../../spec/plan/plan.js';
import { zoneFinder } from './zones.js';

/** Appending to a list gives its last line a comma. */
function essenceOf(line: string): string {
  return line.trim().replace(/[,;]$/, '');
}

function removedLines(before: string, after: string): string[] {
  const left = new Map<string, number>();
  for (const line of after.split('\n').map(essenceOf)) left.set(line, (left.get(line) ?? 0) + 1);
  return before.split(/\r?\n/).filter((line) => {
    const essence = essenceOf(line);
    const count = left.get(essence) ?? 0;
    left.set(essence, count - 1);
    return essence !== '' && count <= 0;
  });
}

/** What the branch takes out of the files that the plans it follows may only append to. */
export async function findRemovals(
  sources: Sources,
  plans: readonly Plan[],
): Promise<Map<string, string[]>> {
  const zoneOf = zoneFinder(plans.flatMap((plan) => plan.ownership));
  const changes = sources.position.branchChanges.filter(
    ({ before, oldPath }) => before && zoneOf(oldPath)?.appendOnly,
  );
  if (changes.length === 0) return new Map();
  const earlier = changes.map(({ oldPath, before }) => ({ path: oldPath, entry: before }));
  const before = await readEntries(sources, earlier);
  const after = await sources.merged.read(changes.map(({ path }) => path));
  return new Map(
    changes.flatMap(({ status, path, oldPath }, index) => {
      const now = status === 'D' ? '' : textOf(after.get(path));
      const lines = now === undefined ? [] : removedLines(textOf(before[index]) ?? '', now);
      return lines.length > 0 ? [[oldPath, lines] as const] : [];
    }),
  );
}
