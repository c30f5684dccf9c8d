import { posix } from 'node:path';
import type { FileChange } from '../../core/ports/repository.js';
import type { Context } from '../context.js';

/** The history lists a rename as a deletion and an addition, and the text may change with it. */
function sourceOf(added: FileChange, changes: readonly FileChange[]): FileChange | undefined {
  const { base, ext } = posix.parse(added.path);
  const deleted = changes.filter(({ status, path }) => status === 'D' && path.endsWith(ext));
  return (
    deleted.find(({ before }) => before?.id === added.after?.id) ??
    deleted.find(({ path }) => posix.basename(path) === base) ??
    (deleted.length === 1 ? deleted[0] : undefined)
  );
}

/** What stands for a spec across a rename: its earlier paths, and its text if history was rewritten. */
export function formerNames(path: string | undefined, { specs, position }: Context): string[] {
  const spec = specs.find(({ document }) => document.path === path);
  if (!spec) return [];
  const paths = [spec.document.path];
  for (const { changes } of position.branchHistory) {
    const added = changes.find((change) => change.status === 'A' && change.path === paths.at(-1));
    const source = added && sourceOf(added, changes);
    if (source) paths.push(source.path);
  }
  return [...paths.slice(1), ...(spec.before ? [spec.before.path] : []), spec.digest];
}
