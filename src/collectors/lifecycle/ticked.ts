import type { CheckedSpec } from '../../domain/change.js';
import type { TickedFile } from '../../domain/lifecycle.js';
import type { FileChange } from '../../domain/repository.js';
import type { Sources } from '../../domain/sources.js';
import { ignoredAmong } from '../references/ignored.js';

/** What base changed from the commit that brought the spec, which may have brought work too. */
async function changesSinceLanding(
  { repository, position }: Sources,
  path: string,
): Promise<{ withSpec: FileChange[]; later: FileChange[] }> {
  const to = position.base.commit;
  const landing = (await repository.history({ to, paths: [path], mainline: true })).at(-1);
  if (!landing) return { withSpec: [], later: [] };
  return {
    withSpec: landing.changes,
    later: await repository.diff(landing.hash, to, 'without-renames'),
  };
}

export async function tickedFiles(sources: Sources, spec: CheckedSpec): Promise<TickedFile[]> {
  const files = spec.references.flatMap((reference) => {
    const { taskLine, intent, meant } = reference;
    const isDeclaredDone =
      taskLine !== null && spec.tickedLines.has(taskLine) && intent !== 'mention';
    return isDeclaredDone && meant ? { spec: spec.document.path, reference, path: meant } : [];
  });
  if (files.length === 0 || !spec.before) return [];
  const ignored = await ignoredAmong(
    sources.merged,
    files.map(({ path }) => path),
  );
  const { withSpec, later } = await changesSinceLanding(sources, spec.before.path);
  const edits = [
    ...sources.position.branchChanges,
    ...later,
    ...withSpec.filter(({ before }) => before),
  ];
  const touched = new Set(edits.flatMap(({ path, oldPath }) => [path, oldPath]));
  return files
    .filter(({ path }) => !ignored.has(path))
    .map((file) => ({
      ...file,
      touched:
        touched.has(file.path) ||
        (file.reference.intent === 'create' && withSpec.some(({ path }) => path === file.path)),
    }));
}
