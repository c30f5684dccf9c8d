import type { CheckedSpec } from '../../domain/change.js';
import { namedSpecs } from '../../domain/description.js';
import { isSource } from '../../domain/file-kinds.js';
import type { OutdatedFile } from '../../domain/lifecycle.js';
import type { Reference } from '../../domain/reference.js';
import type { CommitWithChanges } from '../../domain/repository.js';
import type { Sources } from '../../domain/sources.js';
import { commitsByPath } from '../commits-by-path.js';
import { openWorkOf } from './open-work.js';

/** For each file, the first line that still has work to do on it. */
function openLines({ document, references }: CheckedSpec): Map<string | null, Reference> {
  const isOpen = openWorkOf(document);
  // A mention counts where it is all there is: in a task's own line, or in a spec without boxes.
  const isAboutWork = ({ intent, stance, line, taskLine }: Reference): boolean =>
    intent !== 'mention' ||
    (stance !== 'aside' && (line === taskLine || document.tasks.length === 0));
  const inTasks = new Set(
    references.filter(({ taskLine }) => taskLine !== null).map(({ meant }) => meant),
  );
  const open = references.filter(
    (it) => isOpen(it) && isAboutWork(it) && (it.taskLine !== null || !inTasks.has(it.meant)),
  );
  return new Map(open.toReversed().map((reference) => [reference.meant, reference]));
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
  const open = openLines(spec);
  const planned = (await repository.diff(plannedAt, position.base.commit)).flatMap((change) => {
    const reference = open.get(change.oldPath);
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
