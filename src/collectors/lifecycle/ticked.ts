import type { CheckedSpec } from '../../domain/change.js';
import { isSource } from '../../domain/file-kinds.js';
import type { TickedFile } from '../../domain/lifecycle.js';
import type { Reference } from '../../domain/reference.js';
import type { Sources } from '../../domain/sources.js';
import { ignoredAmong } from '../references/ignored.js';
import { changedSince } from './landing.js';

/** "Write the summary to `out/report.md`" more often tells what the product does than what to edit. */
function promisesWork({ stance, meant, absence }: Reference): boolean {
  if (stance === 'create' || stance === 'modify' || stance === 'delete') return true;
  return (
    (stance === 'touch' || stance === 'list') && isSource(meant ?? '') && absence?.isLocal !== false
  );
}

export async function tickedFiles(sources: Sources, spec: CheckedSpec): Promise<TickedFile[]> {
  const { repository, position, merged } = sources;
  const named = spec.references.filter(({ taskLine }) => spec.tickedLines.has(taskLine ?? 0));
  const promised = named.flatMap((reference) =>
    reference.meant !== null && promisesWork(reference) ? { reference, path: reference.meant } : [],
  );
  if (promised.length === 0 || !spec.before) return [];
  const ignored = await ignoredAmong(
    merged,
    promised.map(({ path }) => path),
  );
  const query = { to: position.base.commit, paths: [spec.before.path], mainline: true };
  const landing = (await repository.history(query)).at(-1);
  const touched = new Set([
    ...position.branchChanges.flatMap(({ path, oldPath }) => [path, oldPath]),
    ...(landing ? await changedSince(sources, landing) : []),
  ]);
  const worked = new Set(
    named.filter(({ meant }) => touched.has(meant ?? '')).map(({ taskLine }) => taskLine),
  );
  return promised
    .filter(({ path }) => !ignored.has(path))
    .map(({ reference, path }) => ({
      spec: spec.document.path,
      reference,
      path,
      // Where the wording leaves doubt, work in any file of the task will do.
      touched:
        touched.has(path) ||
        (reference.stance !== 'modify' &&
          merged.entries.has(path) &&
          worked.has(reference.taskLine)),
    }));
}
