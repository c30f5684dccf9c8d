import type { CheckedSpec } from '../../engine/change.js';
import { isSource } from '../../core/file-kinds.js';
import type { TickedFile } from './facts.js';
import type { Reference } from '../../repo/reference.js';
import type { Sources } from '../../engine/sources.js';
import { ignoredAmong } from '../../repo/ignored.js';
import { changedSince } from './landing.js';

/** "Write the summary to `out/report.md`" more often tells what the product does than what to edit. */
function promisesWork({ stance, text, absence }: Reference): boolean {
  if (stance === 'create' || stance === 'modify' || stance === 'delete') return true;
  const isOwnSource = text.includes('/') && isSource(text) && absence?.isLocal !== false;
  return (stance === 'touch' || stance === 'list') && isOwnSource;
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
  // Where the wording leaves doubt, work in any file of the task will do, or a file that came with the spec.
  const cameWithSpec = new Set(
    landing?.parents.length ? landing.changes.map(({ path }) => path) : [],
  );
  const isExcused = ({ stance, taskLine }: Reference, path: string): boolean =>
    (stance === 'touch' || stance === 'list') && (worked.has(taskLine) || cameWithSpec.has(path));
  return promised
    .filter(({ reference, path }) => !ignored.has(path) && !isExcused(reference, path))
    .map((file) => ({ ...file, spec: spec.document.path, touched: touched.has(file.path) }));
}
