import { tokensOf } from '../../code/tokens.js';
import { textDigest } from '../../core/digest.js';
import { flatMapAsync } from '../../core/group.js';
import { once } from '../../core/once.js';
import { type Commit, type FileContent, textOf } from '../../core/ports/repository.js';
import { commitsByPath } from '../../repo/commits-by-path.js';
import { readEntries } from '../../repo/snapshot.js';
import type { Context } from '../context.js';
import { isMerge } from '../specs/anchor.js';
import type { CheckedSpec } from '../specs/checked.js';
import { workedFiles } from '../work/progress.js';
import { type Candidate, candidatesOf } from './candidates.js';
import { addsEntries } from './catalogues.js';
import { type Impact, impactOn, NO_IMPACT } from './impact.js';
import { shortDiff } from './short-diff.js';

/** One file that changed on base after a spec was written. */
export interface Drift extends Candidate {
  spec: string;
  commits: Commit[];
  diff: string;
  /** A digest of base's content; empty if the file is gone. */
  content: string;
  isChangedOnBranch: boolean;
  /** The branch has merged all that base did to the file. */
  isMergedIn: boolean;
  /** The branch adds a file of its own at that path. */
  isAddedOnBranch: boolean;
  /** What an edit changed: only comments and formatting, only a list's entries, or more. */
  extent: 'formatting' | 'entries' | 'code';
  impact: Impact;
}

function digestOf(content: FileContent | undefined, id?: string | null): string {
  return content?.kind === 'text' ? textDigest(content.text) : (id ?? '');
}

/** A merge only repeats what the commits in it say better. */
function withoutMerges(commits: Commit[] = []): Commit[] {
  return commits.every(isMerge) ? commits : commits.filter((commit) => !isMerge(commit));
}

function extentOf({ path }: Candidate, before: string, after: string): Drift['extent'] {
  const [old, now] = [tokensOf(path, before), tokensOf(path, after)];
  if (old.join(' ') === now.join(' ')) return 'formatting';
  return addsEntries(path, [before, after], [old, now]) ? 'entries' : 'code';
}

/** A shared query, since the specs of a feature mostly name the same files. */
function extents(): typeof extentOf {
  return once(extentOf, ([{ path, change }]) => [change.before?.id, change.after?.id, path].join());
}

async function driftIn(context: Context, spec: CheckedSpec): Promise<Drift[]> {
  const { repository, position, settings, grammars } = context;
  const candidates = await candidatesOf(context, spec);
  if (candidates.length === 0) return [];
  const paths = candidates.map(({ path }) => path);
  const onBranch = new Map(position.branchChanges.map(({ path, after }) => [path, after]));
  const ahead = await repository.diff(position.mergeBases, position.base.commit);
  const unmerged = new Set(ahead.map(({ path }) => path));
  const worked = context.ask(workedFiles);
  const impactOf = impactOn(spec.document, grammars);

  const comparing = flatMapAsync(candidates, async (candidate) => {
    const { path, change, references } = candidate;
    const [old, now, own] = await readEntries(context, [
      { path: change.oldPath, entry: change.before },
      { path: change.path, entry: change.after },
      { path: change.path, entry: onBranch.get(change.path) },
    ]);
    // Line ends and trailing space are no change, and nor is what the branch wrote itself.
    const content = digestOf(now, change.after?.id);
    if (change.status === 'M' && content === digestOf(old, change.before?.id)) return [];
    if (change.status !== 'R' && own?.kind === 'text' && content === digestOf(own)) return [];

    const [before, after] = [textOf(old), textOf(now)];
    const isCompared = settings.drift_precision !== 'file' && before !== undefined;
    const isEdited = isCompared && change.status === 'M' && after !== undefined;
    const isGone = isCompared && change.status !== 'M';
    const drift: Omit<Drift, 'commits'> = {
      ...{ ...candidate, content, spec: spec.document.path },
      diff: after === undefined ? '' : shortDiff(before ?? '', after),
      isChangedOnBranch: [change.path, change.oldPath].some((it) => worked.exact(it)),
      isMergedIn: !unmerged.has(change.path),
      isAddedOnBranch: position.branchChanges.some((it) => it.path === path && !it.before),
      extent: isEdited ? context.ask(extents)(candidate, before, after) : 'code',
      impact:
        isEdited || isGone
          ? await impactOf(path, references, [before, isEdited ? after : ''])
          : NO_IMPACT,
    };
    return [drift];
  });
  const [files, history] = await Promise.all([
    comparing,
    repository.history({ to: position.base.commit, since: spec.anchor.commits, paths }),
  ]);
  const commits = commitsByPath(history);
  return files.map((file) => ({ ...file, commits: withoutMerges(commits.get(file.path)) }));
}

export function driftOf(context: Context): Promise<Drift[]> {
  return flatMapAsync(context.specs, (spec) => driftIn(context, spec));
}
