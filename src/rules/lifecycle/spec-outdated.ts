import { countsAsWork } from '../../core/file-kinds.js';
import type { Commit, CommitWithChanges, FileChange } from '../../core/ports/repository.js';
import { shortHash } from '../../core/wording.js';
import { type Context, requirementsOf } from '../../facts/context.js';
import type { CheckedSpec } from '../../facts/specs/checked.js';
import { progressOf } from '../../facts/work/progress.js';
import { commitsByPath } from '../../repo/commits-by-path.js';
import { type Reference, willTouch } from '../../repo/reference.js';
import { namedSpecs } from '../../spec/description.js';
import { isMeant, isOpenWork } from '../../spec/steps.js';
import { commitEvidence, whatHappened } from '../evidence.js';
import { eachSpec, type Rule } from '../rule.js';

/** A planned file that changed on base after the followed spec was last touched. */
interface OutdatedFile {
  reference: Reference;
  change: FileChange;
  commits: Commit[];
}

/** For each file, the first line that still has work to do on it. */
function openLines({ document, references }: CheckedSpec): Map<string | null, Reference> {
  const open = references.filter(
    (it) => isMeant(it) && isOpenWork(it, document) && (willTouch(it) || it.task !== null),
  );
  return new Map(open.toReversed().map((reference) => [reference.targetPath, reference]));
}

/** An earlier pull request that ticked the spec, or named it, did what the spec says. */
function follows({ changes, body }: CommitWithChanges, spec: string): boolean {
  const isTicked = changes.some(({ path, status }) => path === spec && status === 'M');
  return isTicked || namedSpecs(body).includes(spec);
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
  const foreign = commitsByPath(history.filter((commit) => !follows(commit, before.path)));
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
      "It applies to a pull request that follows a spec: one that ticks its boxes, or has a line `Spec: PATH` in its description. Changes count from the spec's last commit on base, or from `planned_at` in its front matter. Commits that followed the same spec do not count, and nor do new files or edits of prose and manifests. A deleted or renamed source file is a warning. Any other is a note, unless `severity` names the rule.",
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
      isUnproven: change.status === 'M' || !countsAsWork(change.oldPath),
      suggestion: change.status === 'R' ? change.path : null,
    }));
  }),
};
