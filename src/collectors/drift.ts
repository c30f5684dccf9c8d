import type { CheckedSpec } from '../domain/change.js';
import { textDigest } from '../domain/digest.js';
import type { Drift } from '../domain/drift.js';
import { groupBy } from '../domain/group.js';
import { type FileChange, type FileContent, textOf } from '../domain/repository.js';
import type { Sources } from '../domain/sources.js';
import { isSchemaFileOf } from './baseline/projects.js';
import { shortDiff } from './short-diff.js';
import { readEntries } from './snapshot.js';
import { branchHistory, isMerge } from './specs/anchor.js';
import { compareSymbols } from './symbols.js';

type Candidate = Pick<Drift, 'path' | 'change' | 'references' | 'isSchemaFile'> & {
  spec: CheckedSpec;
};

/** A spec that the branch leaves as it is has drift only from an anchor that someone named. */
function canDrift({ settings }: Sources, { document, edit, anchor }: CheckedSpec): boolean {
  const isAnchored = edit !== 'unchanged' || anchor.from !== 'edit';
  return isAnchored && settings.doc_type_rules[document.docType].require_git;
}

/** The files that base changed since the anchor, and that the spec names or has as schemas. */
async function candidatesOf(sources: Sources, spec: CheckedSpec): Promise<Candidate[]> {
  const { repository, position, settings } = sources;
  const named = groupBy(spec.references, ({ meant }) => meant);
  const isSchema = isSchemaFileOf(settings, [spec]);
  const wantsSchemas = settings.doc_type_rules[spec.document.docType].require_schema;
  const changes = await repository.diff(spec.anchor.commit, position.base.commit);
  return changes.flatMap((change) => {
    const path =
      named.has(change.path) && !named.has(change.oldPath) ? change.path : change.oldPath;
    const references = named.get(path) ?? [];
    const isSchemaFile = isSchema(path);
    if (references.length === 0 && !(isSchemaFile && wantsSchemas)) return [];
    if (path === spec.document.path || (change.after ?? change.before)?.kind === 'submodule')
      return [];
    // A spec that uses the new name knows of the rename, so only an edit is news to it.
    const knowsRename = path !== change.oldPath && references.every((it) => it.intent !== 'create');
    const seen: FileChange = knowsRename ? { ...change, status: 'M', oldPath: path } : change;
    return { spec, path, change: seen, references, isSchemaFile };
  });
}

/** What the branch's own commits wrote, as opposed to what it got by merging base. */
async function ownWrites(sources: Sources): Promise<(change: FileChange) => boolean> {
  const key = (path: string, id?: string | null): string => `${id ?? 'gone'} ${path}`;
  const own = (await branchHistory(sources)).filter((commit) => !isMerge(commit));
  const writes = new Set(
    [...own.flatMap(({ changes }) => changes), ...sources.position.branchChanges]
      .filter(({ after }) => after?.id !== null)
      .map(({ path, after }) => key(path, after?.id)),
  );
  return ({ path, after }) => writes.has(key(path, after?.id));
}

function contentDigest(content: FileContent | undefined, id?: string | null): string {
  return content?.kind === 'text' ? textDigest(content.text) : (id ?? '');
}

async function describe(
  sources: Sources,
  { spec, ...candidate }: Candidate,
  [before, after, branch]: (FileContent | undefined)[],
  touched: readonly string[],
): Promise<Drift | null> {
  const { path, change } = candidate;
  const content = contentDigest(after, change.after?.id);
  if (change.status === 'M' && content === contentDigest(before, change.before?.id)) return null;
  if (change.status !== 'R' && branch?.kind === 'text' && content === contentDigest(branch))
    return null;

  const [old, now] = [textOf(before), textOf(after)];
  const isEdit = change.status === 'M' && old !== undefined && now !== undefined;
  const history = await sources.repository.history({
    to: sources.position.base.commit,
    since: spec.anchor.commit,
    paths: touched,
  });
  const paths = [change.oldPath, change.path];
  const commits = history.filter(({ changes }) => changes.some((it) => paths.includes(it.path)));
  return {
    ...candidate,
    spec: spec.document.path,
    content,
    commits: commits.every(isMerge) ? commits : commits.filter((commit) => !isMerge(commit)),
    diff: now === undefined ? '' : shortDiff(old ?? '', now),
    symbols:
      isEdit && sources.settings.drift_precision === 'symbol'
        ? await compareSymbols(
            { document: spec.document, path, before: old, after: now },
            sources.grammars,
          )
        : { kind: 'whole-file' },
  };
}

export async function collectDrift(sources: Sources, specs: CheckedSpec[]): Promise<Drift[]> {
  const drifting = specs.filter((spec) => canDrift(sources, spec));
  const found = (await Promise.all(drifting.map((spec) => candidatesOf(sources, spec)))).flat();
  if (found.length === 0) return [];
  const isOwn = await ownWrites(sources);
  const candidates = found.filter(({ change }) => !isOwn(change));

  const onBranch = new Set(sources.position.branchChanges.map(({ path }) => path));
  const [versions, branchVersions] = await Promise.all([
    readEntries(
      sources,
      candidates.flatMap(({ change }) => [
        { path: change.oldPath, entry: change.before },
        { path: change.path, entry: change.after },
      ]),
    ),
    sources.merged.read(candidates.map(({ path }) => path).filter((path) => onBranch.has(path))),
  ]);
  const touched = [...new Set(candidates.flatMap(({ change }) => [change.oldPath, change.path]))];
  const drift: Drift[] = [];
  for (const [index, candidate] of candidates.entries()) {
    const contents = [
      ...versions.slice(2 * index, 2 * index + 2),
      branchVersions.get(candidate.path),
    ];
    const described = await describe(sources, candidate, contents, touched);
    if (described) drift.push(described);
  }
  return drift;
}
