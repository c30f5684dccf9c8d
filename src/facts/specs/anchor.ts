import type { Commit } from '../../core/ports/repository.js';
import { tooShallow } from '../git/collect.js';
import type { RememberedFacts } from '../remembered.js';
import type { CheckRequest } from '../request.js';
import type { Sources } from '../sources.js';
import type { Anchor, CheckedSpec, Spec } from './checked.js';
import { isEditedOnBranch } from './feature.js';
import { firstEditedMerge } from './merge-edit.js';
import { pinnedCommit } from './pinned-commit.js';

type SpecOfFeature = Spec & Pick<CheckedSpec, 'feature' | 'digests'>;

export function isMerge({ parents }: Commit): boolean {
  return parents.length > 1;
}

/** The commit that last edited a document; null if it is uncommitted. A move or a merge is no edit. */
async function lastEdit(
  sources: Sources,
  path: string,
  pathOnBase?: string,
): Promise<string | null> {
  const { repository, position } = sources;
  const content = sources.merged.entries.get(path)?.id;
  if (!content || position.workingTree?.uncommitted.includes(path)) return null;
  const history = position.branchHistory;
  const writers = history.filter(
    ({ changes }) =>
      changes.some(({ after }) => after?.id === content) &&
      !changes.some((change) => change.before?.id === content),
  );
  const writer = writers.find((commit) => !isMerge(commit));
  if (writer) return writer.hash;
  // A shallow clone shows its oldest commits without parents, and the edit may lie behind them.
  const hasRoot = history.some(({ parents }) => parents.length === 0);
  if (hasRoot && (await repository.isShallow())) throw tooShallow(position.base);
  // Base lacks the spec, so a merge that changed its text was edited by hand.
  if (pathOnBase === undefined && writers[0]) return writers[0].hash;
  const touching = history.filter(({ changes }) => changes.some((change) => change.path === path));
  const own = touching.find((commit) => !isMerge(commit));
  const later = own ? touching.slice(0, touching.indexOf(own)) : touching;
  const names = { path, pathOnBase: pathOnBase ?? path };
  return ((await firstEditedMerge(repository, later, names)) ?? own)?.hash ?? null;
}

/** The last edit of any of the feature's documents; null if the spec's own is uncommitted. */
async function lastEditOfFeature(sources: Sources, spec: SpecOfFeature): Promise<string | null> {
  const { branchHistory, branchChanges, workingTree } = sources.position;
  const edits = [await lastEdit(sources, spec.document.path, spec.before?.path)];
  for (const document of spec.feature) {
    const { path } = document;
    if (document === spec.document || !isEditedOnBranch(sources, document)) continue;
    if (workingTree?.uncommitted.includes(path)) return null;
    const change = branchChanges.find((it) => it.path === path);
    if (change?.before?.id === change?.after?.id) continue;
    const edit = await lastEdit(sources, path, change?.before ? change.oldPath : undefined);
    if (edit) edits.push(edit);
  }
  return edits[0] ? (branchHistory.find(({ hash }) => edits.includes(hash))?.hash ?? null) : null;
}

/** The newest commits of base that `commit` contains. If it shares none, it stands for itself. */
async function onBase({ repository, position }: Sources, commit: string): Promise<string[]> {
  const commits = await repository.mergeBases(position.base.commit, commit);
  if (commits.length > 0) return commits;
  if (await repository.isShallow()) throw tooShallow(position.base);
  return [commit];
}

/**
 * For a commit that once was on base. If a force push took it off, its files are still what the
 * author saw, so it stays the anchor. If the branch still has it, it is now the branch's own work.
 */
async function onceOnBase(sources: Sources, commit: string): Promise<string[]> {
  const isOwn = sources.position.branchHistory.some(({ hash }) => hash === commit);
  return isOwn ? onBase(sources, commit) : [commit];
}

/** Found by the feature's text, so that moving a spec keeps it. Null if git no longer has it. */
async function remembered(
  sources: Sources,
  { feature, digests }: SpecOfFeature,
  memo?: RememberedFacts,
): Promise<string[] | null> {
  const { anchors = [] } = memo ?? {};
  const kept = anchors.find(({ digest }) => digests.includes(digest));
  const wasEdited = anchors.some(
    ({ spec, digest }) => feature.some(({ path }) => path === spec) && !digests.includes(digest),
  );
  if (!kept || wasEdited) return null;
  const commits: string[] = [];
  for (const commit of kept.commits ?? [kept.commit]) {
    if (!(await sources.repository.commitOf(commit))) return null;
    commits.push(...(await onceOnBase(sources, commit)));
  }
  return commits;
}

export async function anchorOf(
  sources: Sources,
  spec: SpecOfFeature,
  { since, stage, memo }: CheckRequest,
): Promise<Anchor> {
  const { repository, position } = sources;
  const { document } = spec;
  const anchor = (from: Anchor['from'], commits: string[]): Anchor => ({
    from,
    commits,
    commit: commits[0] ?? position.mergeBase,
  });
  if (since) return anchor('flag', await (stage === 'delta' ? onceOnBase : onBase)(sources, since));

  const observed =
    document.docType === 'debug' && (await pinnedCommit(repository, document, 'observed_commit'));
  if (observed) return anchor('observation', await onBase(sources, observed));

  const kept = await remembered(sources, spec, memo);
  if (kept) return anchor('edit', kept);
  const edited = spec.edit === 'unchanged' ? null : await lastEditOfFeature(sources, spec);
  return anchor('edit', edited ? await onBase(sources, edited) : position.mergeBases);
}

export async function plannedAt(sources: Sources, spec: Spec): Promise<string | null> {
  const { repository, position } = sources;
  if (!spec.follows || !spec.before) return null;
  const pinned = await pinnedCommit(repository, spec.document, 'planned_at');
  if (pinned) return (await onBase(sources, pinned))[0] ?? null;
  const query = { to: position.base.commit, paths: [spec.before.path], mainline: true, limit: 1 };
  return (await repository.log(query))[0]?.hash ?? null;
}
