import { flatMapAsync, groupBy } from '../../core/group.js';
import type { FileChange } from '../../core/ports/repository.js';
import { type Reference, willCreate } from '../../repo/reference.js';
import { linkOn } from '../../repo/snapshot.js';
import { isSchemaFileOf } from '../baseline/projects.js';
import { requirementsOf } from '../context.js';
import type { Sources } from '../sources.js';
import { isMerge } from '../specs/anchor.js';
import type { CheckedSpec } from '../specs/checked.js';

/** A file that may have drifted, as far as git's trees can tell. */
export interface Candidate {
  /** The path that the spec means. */
  path: string;
  change: FileChange;
  /** The lines that name it; none for a schema file that the spec leaves out. */
  references: Reference[];
  isSchemaFile: boolean;
}

/** The file that a line means. Behind a symbolic link, that is both the link and its target. */
async function filesOf({ merged }: Sources, { targetPath, absence }: Reference): Promise<string[]> {
  const path = targetPath ?? absence?.path ?? '';
  const link = linkOn(merged.entries, path);
  return [link ?? targetPath, link && (await merged.realPath(path))].flatMap((file) => file ?? []);
}

/** What the commits of the branch and of its stack wrote, as opposed to what it got by merging base. */
function ownWrites({ position }: Sources): (change: FileChange) => boolean {
  const key = ({ path, after }: FileChange): string => JSON.stringify([path, after?.id ?? after]);
  const { branchHistory, branchChanges, below } = position;
  const own = [...branchHistory, ...(below?.history ?? [])].filter((commit) => !isMerge(commit));
  const changes = [
    ...own.flatMap((commit) => commit.changes),
    ...branchChanges,
    ...(below?.changes ?? []),
  ];
  const writes = new Set(changes.map(key));
  return (change) => writes.has(key(change));
}

/** The files that base changed since the anchor, and that the spec names or has as schemas. */
export async function candidatesOf(sources: Sources, spec: CheckedSpec): Promise<Candidate[]> {
  const { repository, position, settings } = sources;
  const { require_git, require_schema } = requirementsOf(sources, spec);
  // A spec that the branch leaves as it is has drift only from an anchor that someone named.
  if (!require_git || (spec.edit === 'unchanged' && spec.anchor.from === 'edit')) return [];
  const namings = await flatMapAsync(spec.references, async (reference) =>
    (await filesOf(sources, reference)).map((file) => ({ file, reference })),
  );
  const named = groupBy(namings, ({ file }) => file);
  const isSchema = isSchemaFileOf(settings, [spec]);
  const changes = await repository.diff(spec.anchor.commits, position.base.commit);
  const candidates = changes.flatMap((change) => {
    const path =
      named.has(change.path) && !named.has(change.oldPath) ? change.path : change.oldPath;
    const references = named.get(path)?.map(({ reference }) => reference) ?? [];
    const isSchemaFile = isSchema(path);
    const isSubmodule = (change.after ?? change.before)?.kind === 'submodule';
    if (references.length === 0 && !(isSchemaFile && require_schema)) return [];
    if (path === spec.document.path || isSubmodule) return [];
    // A spec that uses the new name knows of the rename, so only an edit is news to it.
    const knowsRename = path !== change.oldPath && references.every((it) => !willCreate(it));
    const seen: FileChange = knowsRename ? { ...change, status: 'M', oldPath: path } : change;
    return { path, change: seen, references, isSchemaFile };
  });
  if (candidates.length === 0) return [];
  const isOwn = ownWrites(sources);
  return candidates.filter(({ change }) => !isOwn(change));
}
