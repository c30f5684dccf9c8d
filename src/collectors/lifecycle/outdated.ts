import type { CheckedSpec } from '../../domain/change.js';
import { namedSpecs } from '../../domain/description.js';
import { isSource } from '../../domain/file-kinds.js';
import { groupBy } from '../../domain/group.js';
import type { OutdatedFile } from '../../domain/lifecycle.js';
import type { Reference } from '../../domain/reference.js';
import type { CommitWithChanges } from '../../domain/repository.js';
import type { Sources } from '../../domain/sources.js';
import { commitsByPath } from '../commits-by-path.js';

/** The line that still plans work on a file, among those that name it. */
function openLine({ document }: CheckedSpec, references: Reference[]): Reference | undefined {
  const inTasks = references.filter(({ taskLine }) => taskLine !== null);
  if (inTasks.length > 0) return inTasks.find(({ ticked }) => !ticked);
  if (document.tasks.length === 0) return references[0];
  // Some formats list a task's files above its boxes.
  const isOpen = document.tasks.some(({ ticked }) => !ticked);
  return isOpen
    ? references.find(({ intent, ticked }) => intent !== 'mention' && !ticked)
    : undefined;
}

/** An earlier pull request that ticked the spec, or named it, did what the spec says. */
function followed(commit: CommitWithChanges, spec: string): boolean {
  return (
    commit.changes.some(({ path, status }) => path === spec && status === 'M') ||
    namedSpecs(commit.body).includes(spec)
  );
}

export async function outdatedFiles(
  { repository, position }: Sources,
  spec: CheckedSpec,
): Promise<OutdatedFile[]> {
  const { plannedAt, document, before } = spec;
  if (!plannedAt || !before || document.finishedByStatus) return [];
  const named = groupBy(spec.references, ({ meant }) => meant);
  const planned = (await repository.diff(plannedAt, position.base.commit)).flatMap((change) => {
    const reference = openLine(spec, named.get(change.oldPath) ?? []);
    const isNews =
      change.status !== 'M' || (isSource(change.path) && change.before?.id !== change.after?.id);
    return reference && isNews ? { change, reference } : [];
  });
  const history = await repository.history({
    to: position.base.commit,
    since: plannedAt,
    mainline: true,
    paths: planned.map(({ change }) => change.oldPath),
  });
  const foreign = commitsByPath(history.filter((commit) => !followed(commit, before.path)));
  return planned.flatMap(({ change, reference }) => {
    const commits = foreign.get(change.oldPath);
    return commits ? { spec: document.path, reference, change, commits } : [];
  });
}
