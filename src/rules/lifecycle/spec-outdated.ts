import { posix } from 'node:path';
import { countsAsWork } from '../../core/file-kinds.js';
import type { Commit, CommitWithChanges, FileChange } from '../../core/ports/repository.js';
import { shortHash } from '../../core/wording.js';
import { type Context, requirementsOf } from '../../facts/context.js';
import type { CheckedSpec } from '../../facts/specs/checked.js';
import { progressOf } from '../../facts/work/progress.js';
import { commitsByPath } from '../../repo/commits-by-path.js';
import { type Reference, willTouch } from '../../repo/reference.js';
import { namedSpecs } from '../../spec/description.js';
import type { SpecDocument } from '../../spec/spec.js';
import { isMeant, isOnlyListed, isOpenWork, writesInto } from '../../spec/steps.js';
import { commitEvidence, whatHappened } from '../evidence.js';
import { eachSpec, type Rule } from '../rule.js';

/** A planned file that changed on base after the followed spec was last touched. */
interface OutdatedFile {
  reference: Reference;
  change: FileChange;
  commits: Commit[];
}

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
  // A vague reference counts where it is all there is: in a task's own line, or in a spec without boxes.
  const isAboutWork = (reference: Reference): boolean => {
    const { text, line, task } = reference;
    const isVague =
      !willTouch(reference) ||
      (writesInto(reference) && !isOnlyListed(reference) && !text.includes('/'));
    return !isVague || (isMeant(reference) && (line === task?.line || document.tasks.length === 0));
  };
  const inTasks = new Set(
    references.filter(({ task }) => task !== null).map(({ targetPath }) => targetPath),
  );
  const open = references
    .filter((it) => it.line > frontier && isOpenWork(it, document) && isAboutWork(it))
    .filter((it) => it.task !== null || !inTasks.has(it.targetPath));
  return new Map(open.toReversed().map((reference) => [reference.targetPath, reference]));
}

/** Spec Kit numbers its tasks, as in `T012`, and its features, as in `specs/006-export/`. */
function labelsOf({ path, tasks }: SpecDocument): Set<string> {
  const ids = tasks.flatMap(({ id }) => id ?? []);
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

async function outdatedFiles(context: Context, spec: CheckedSpec): Promise<OutdatedFile[]> {
  const { repository, position } = context;
  const { plannedAt, before } = spec;
  if (!plannedAt || !before || context.ask(progressOf)(spec).state === 'finished') return [];
  const open = openLines(spec);
  const planned = (await repository.diff(plannedAt, position.base.commit)).flatMap((change) => {
    const reference = open.get(change.oldPath);
    const isNews =
      change.status !== 'M' ||
      (countsAsWork(change.path) && change.before?.id !== change.after?.id);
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
    return commits ? { reference, change, commits } : [];
  });
}

export const specOutdated: Rule = {
  name: 'SPEC_OUTDATED',
  category: 'CONTEXT',
  severity: 'WARN',
  standing: 'certain',
  docs: {
    summary: 'A file of an open task changed on base after the spec was merged.',
    description:
      "It applies to a pull request that follows a spec: one that ticks its boxes, or has a line `Spec: PATH` in its description. Changes count from the spec's last commit on base, or from `planned_at` in its front matter. Commits that followed the same spec or cite its task ids do not count, and nor do new files or edits of prose and manifests, or a task that five later ticks have passed over.",
    wrong: '- [ ] Add a limit to `src/cart.ts`   (main has rewritten the file since)',
    right: 'The task is read against the new file, and the spec is updated.',
  },
  check: eachSpec(async (spec, context) => {
    if (!requirementsOf(context, spec).require_git) return [];
    const { position } = context;
    return (await outdatedFiles(context, spec)).map(({ reference, change, commits }) => ({
      line: reference.line,
      subject: change.oldPath,
      path: change.oldPath,
      title: `\`${change.oldPath}\` was ${whatHappened(change)} after this task was planned`,
      message: `The task is still open, and ${position.base.name} has moved under it in ${commits
        .slice(0, 3)
        .map(({ hash }) => shortHash(hash))
        .join(', ')}.`,
      remedy: 'Read the change before you do the task, and update the spec if it no longer fits.',
      evidence: [commitEvidence(position.base.name, commits)],
      fingerprint: change.after?.id ?? '',
      suggestion: change.status === 'R' ? change.path : null,
    }));
  }),
};
