import { posix } from 'node:path';
import type { CheckedSpec } from '../../engine/change.js';
import { namedSpecs } from '../../spec/description.js';
import { isSource } from '../../core/file-kinds.js';
import type { OutdatedFile } from './facts.js';
import type { Reference } from '../../repo/reference.js';
import type { CommitWithChanges } from '../../core/ports/repository.js';
import type { Sources } from '../../engine/sources.js';
import type { SpecDocument } from '../../spec/spec.js';
import { commitsByPath } from '../../repo/commits-by-path.js';
import { openWorkOf } from './open-work.js';

/** A box left empty behind so many ticked ones was more likely done, or dropped, than still planned. */
const PASSED_OVER_BY = 5;

/** For each file, the first line that still has work to do on it. */
function openLines({
  document,
  references,
  tickedLines,
}: CheckedSpec): Map<string | null, Reference> {
  const tickedEarlier = document.tasks.filter(
    ({ ticked, line }) => ticked && !tickedLines.has(line),
  );
  const frontier = tickedEarlier.at(-PASSED_OVER_BY)?.line ?? 0;
  const isOpenWork = openWorkOf(document);
  const isOpen = (reference: Reference): boolean =>
    isOpenWork(reference) && reference.line > frontier;
  // A vague reference counts where it is all there is: in a task's own line, or in a spec without boxes.
  const isAboutWork = ({ intent, stance, text, line, taskLine }: Reference): boolean => {
    const isVague = intent === 'mention' || (stance === 'touch' && !text.includes('/'));
    return !isVague || (stance !== 'aside' && (line === taskLine || document.tasks.length === 0));
  };
  const inTasks = new Set(
    references.filter(({ taskLine }) => taskLine !== null).map(({ meant }) => meant),
  );
  const open = references.filter(
    (it) => isOpen(it) && isAboutWork(it) && (it.taskLine !== null || !inTasks.has(it.meant)),
  );
  return new Map(open.toReversed().map((reference) => [reference.meant, reference]));
}

/** Spec Kit numbers its tasks, as in `T012`, and its features, as in `specs/006-export/`. */
function labelsOf({ path, tasks }: SpecDocument): Set<string> {
  const ids = tasks.flatMap(({ text }) => /^\W{0,3}(T\d{3,4})/.exec(text)?.[1] ?? []);
  const feature = posix.basename(posix.dirname(path));
  return new Set([
    ...ids,
    ...(feature.includes('-') ? [feature, ...(/^\d{3}(?=-)/.exec(feature) ?? [])] : []),
  ]);
}

/** An earlier pull request that ticked the spec, or named it or its tasks, did what the spec says. */
function followerOf(spec: SpecDocument): (commit: CommitWithChanges) => boolean {
  const labels = labelsOf(spec);
  return ({ changes, subject, body }) =>
    changes.some(({ path, status }) => path === spec.path && status === 'M') ||
    namedSpecs(body).includes(spec.path) ||
    // `#123` is a pull request, not a feature.
    [
      ...subject.matchAll(/(?<![#\w-])[\w-]+/g),
      ...`${subject} ${body}`.matchAll(/\bT\d{3,4}/g),
    ].some(([word]) => labels.has(word));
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
    // A file that an open task names and base has added is that task's work, still unticked.
    return reference && isNews && change.status !== 'A' ? { change, reference } : [];
  });
  const history = await repository.history({
    to: position.base.commit,
    since: plannedAt,
    mainline: true,
    paths: planned.map(({ change }) => change.oldPath),
  });
  const isFollower = followerOf(before);
  const foreign = commitsByPath(history.filter((commit) => !isFollower(commit)));
  return planned.flatMap(({ change, reference }) => {
    const commits = foreign.get(change.oldPath);
    return commits ? { spec: document.path, reference, change, commits } : [];
  });
}
