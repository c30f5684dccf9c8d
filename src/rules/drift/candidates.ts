import { isSchemaFileOf } from '../../collectors/baseline/projects.js';
import { groupBy } from '../../core/group.js';
import type { FileChange } from '../../core/ports/repository.js';
import type { CheckedSpec } from '../../engine/change.js';
import type { Sources } from '../../engine/sources.js';
import { isMerge } from '../../engine/specs/anchor.js';
import type { Drift } from './drift.js';

/** A file that may have drifted, as far as git's trees can tell. */
export type Candidate = Pick<Drift, 'path' | 'change' | 'references' | 'isSchemaFile'>;

/** A spec that the branch leaves as it is has drift only from an anchor that someone named. */
function canDrift({ settings }: Sources, { document, edit, anchor }: CheckedSpec): boolean {
  const isAnchored = edit !== 'unchanged' || anchor.from !== 'edit';
  return isAnchored && settings.doc_type_rules[document.docType].require_git;
}

/** What the branch's own commits wrote, as opposed to what it got by merging base. */
function ownWrites({ position }: Sources): (change: FileChange) => boolean {
  const key = ({ path, after }: FileChange): string => JSON.stringify([path, after?.id ?? after]);
  const own = position.branchHistory.filter((commit) => !isMerge(commit));
  const changes = [...own.flatMap((commit) => commit.changes), ...position.branchChanges];
  const writes = new Set(changes.map(key));
  return (change) => writes.has(key(change));
}

/** The files that base changed since the anchor, and that the spec names or has as schemas. */
export async function candidatesOf(sources: Sources, spec: CheckedSpec): Promise<Candidate[]> {
  if (!canDrift(sources, spec)) return [];
  const { repository, position, settings } = sources;
  const named = groupBy(spec.references, ({ meant }) => meant);
  const isSchema = isSchemaFileOf(settings, [spec]);
  const wantsSchemas = settings.doc_type_rules[spec.document.docType].require_schema;
  const changes = await repository.diff(spec.anchor.commits, position.base.commit);
  const candidates = changes.flatMap((change) => {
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
    return { path, change: seen, references, isSchemaFile };
  });
  if (candidates.length === 0) return [];
  const isOwn = ownWrites(sources);
  return candidates.filter(({ change }) => !isOwn(change));
}
