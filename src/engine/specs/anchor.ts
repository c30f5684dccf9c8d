import type { Anchor, Spec } from '../change.js';
import type { InspectionRequest } from '../inspection.js';
import type { Commit } from '../../core/ports/repository.js';
import type { Sources } from '../sources.js';
import { requireMergeBase } from '../../collectors/position.js';
import { pinnedCommit } from './front-matter.js';
import { firstEditedMerge } from './merge-edit.js';

export function isMerge({ parents }: Commit): boolean {
  return parents.length > 1;
}

/** Null for an uncommitted edit. Moving the spec is no edit, and nor is merging base's edits. */
async function lastEdit(sources: Sources, { document, before }: Spec): Promise<string | null> {
  const { path } = document;
  const content = sources.merged.entries.get(path)?.id;
  if (!content || sources.position.workingTree?.uncommitted.includes(path)) return null;
  const history = sources.position.branchHistory;
  const writers = history.filter(
    ({ changes }) =>
      changes.some(({ after }) => after?.id === content) &&
      !changes.some((change) => change.before?.id === content),
  );
  // A merge that holds a new text of a spec which base lacks was edited by hand.
  const writer = writers.find((commit) => !isMerge(commit)) ?? (before ? undefined : writers[0]);
  if (writer) return writer.hash;
  const touching = history.filter(({ changes }) => changes.some((change) => change.path === path));
  const own = touching.find((commit) => !isMerge(commit));
  const later = own ? touching.slice(0, touching.indexOf(own)) : touching;
  const names = { path, pathOnBase: before?.path ?? path };
  return ((await firstEditedMerge(sources.repository, later, names)) ?? own)?.hash ?? null;
}

export async function anchorOf(
  sources: Sources,
  spec: Spec,
  { since, memo }: InspectionRequest,
): Promise<Anchor> {
  const { repository, position } = sources;
  const { document, digest } = spec;
  const onBase = (commit: string): Promise<string> =>
    requireMergeBase(repository, position.base, commit);
  if (since) return { commit: await onBase(since), from: 'flag' };

  const observed =
    document.docType === 'debug' && (await pinnedCommit(repository, document, 'observed_commit'));
  if (observed) return { commit: await onBase(observed), from: 'observation' };

  // By content, so that moving the spec does not shed it.
  const kept = memo?.anchors.find((old) => old.digest === digest);
  const edited =
    (kept && (await repository.commitOf(kept.commit))) ??
    (spec.edit === 'unchanged' ? null : await lastEdit(sources, spec));
  return { commit: edited ? await onBase(edited) : position.mergeBase, from: 'edit' };
}

export async function plannedAt(sources: Sources, spec: Spec): Promise<string | null> {
  const { repository, position } = sources;
  if (!spec.follows || !spec.before) return null;
  const pinned = await pinnedCommit(repository, spec.document, 'planned_at');
  if (pinned) return requireMergeBase(repository, position.base, pinned);
  const query = { to: position.base.commit, paths: [spec.before.path], mainline: true, limit: 1 };
  return (await repository.log(query))[0]?.hash ?? null;
}
