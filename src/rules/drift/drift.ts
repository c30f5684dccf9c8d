import type { SymbolChanges } from '../../code/symbols/changes.js';
import { textDigest } from '../../core/digest.js';
import { flatMapAsync } from '../../core/group.js';
import {
  type Commit,
  type FileChange,
  type FileContent,
  textOf,
} from '../../core/ports/repository.js';
import type { CheckedSpec } from '../../engine/change.js';
import type { Context } from '../../engine/context.js';
import type { Sources } from '../../engine/sources.js';
import { isMerge } from '../../engine/specs/anchor.js';
import { commitsByPath } from '../../repo/commits-by-path.js';
import type { Reference } from '../../repo/reference.js';
import { readGroups } from '../../repo/snapshot.js';
import { type Candidate, candidatesOf } from './candidates.js';
import { shortDiff } from './short-diff.js';
import { symbolComparer } from './symbols.js';

/** One file that changed on base after a spec was written. */
export interface Drift {
  spec: string;
  /** The path that the spec means. */
  path: string;
  change: FileChange;
  /** The lines that name it; none for a schema file that the spec leaves out. */
  references: Reference[];
  isSchemaFile: boolean;
  commits: Commit[];
  diff: string;
  /** A digest of base's content; empty if the file is gone. */
  content: string;
  symbols: SymbolChanges;
}

/** The file at the anchor, on base's tip and, if the branch changes it too, on the branch. */
type Versions = Record<'before' | 'after' | 'branch', FileContent | undefined>;

async function withVersions(
  sources: Sources,
  candidates: Candidate[],
): Promise<(Candidate & Versions)[]> {
  const onBranch = new Map(sources.position.branchChanges.map(({ path, after }) => [path, after]));
  const contents = await readGroups(
    sources,
    candidates.map(({ change: { path, oldPath, before, after } }) => [
      { path: oldPath, entry: before },
      { path, entry: after },
      { path, entry: onBranch.get(path) },
    ]),
  );
  return candidates.map((candidate, index) => {
    const [before, after, branch] = contents[index] ?? [];
    return { ...candidate, before, after, branch };
  });
}

function digestOf(content: FileContent | undefined, id?: string | null): string {
  return content?.kind === 'text' ? textDigest(content.text) : (id ?? '');
}

/** Line ends and trailing space are no change, and nor is what the branch wrote itself. */
function isNews({ change, before, after, branch }: Candidate & Versions): boolean {
  const content = digestOf(after, change.after?.id);
  if (change.status === 'M' && content === digestOf(before, change.before?.id)) return false;
  return change.status === 'R' || branch?.kind !== 'text' || content !== digestOf(branch);
}

/** A merge only repeats what the commits in it say better. */
function telling(commits: Commit[] = []): Commit[] {
  return commits.every(isMerge) ? commits : commits.filter((commit) => !isMerge(commit));
}

async function driftIn(sources: Context, spec: CheckedSpec): Promise<Drift[]> {
  const { repository, position, settings, grammars } = sources;
  const candidates = await candidatesOf(sources, spec);
  if (candidates.length === 0) return [];
  const paths = candidates.map(({ path }) => path);
  const reading = Promise.all([
    repository.history({ to: position.base.commit, since: spec.anchor.commits, paths }),
    withVersions(sources, candidates),
  ]);
  // This goes through the whole spec while git works.
  const compareSymbols = symbolComparer(spec.document, grammars);
  const [history, files] = await reading;
  const commits = commitsByPath(history);

  const drift: Drift[] = [];
  for (const file of files.filter(isNews)) {
    const { path, change, references, isSchemaFile } = file;
    const [before, after] = [textOf(file.before), textOf(file.after)];
    const bySymbol = settings.drift_precision === 'symbol' && change.status === 'M';
    drift.push({
      ...{ spec: spec.document.path, path, change, references, isSchemaFile },
      content: digestOf(file.after, change.after?.id),
      commits: telling(commits.get(path)),
      diff: after === undefined ? '' : shortDiff(before ?? '', after),
      symbols:
        bySymbol && before && after
          ? await compareSymbols({ path, before, after })
          : { kind: 'whole-file' },
    });
  }
  return drift;
}

export function driftOf(context: Context): Promise<Drift[]> {
  return flatMapAsync(context.specs, (spec) => driftIn(context, spec));
}
