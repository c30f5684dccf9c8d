import { flatMapAsync } from '../../core/group.js';
import type { Context } from '../../facts/context.js';
import type { Snapshot } from '../../repo/snapshot.js';
import { changeOf, mainSpecOf } from '../../spec/openspec/paths.js';
import { type Operation, readDelta } from '../../spec/openspec/requirements.js';
import type { Finding } from '../rule.js';

/** What one OpenSpec change does to one main spec. */
export interface Delta {
  path: string;
  mainSpec: string;
  operations: Operation[];
}

/** The deltas of a snapshot whose path `accepts` takes. */
export function readDeltas(files: Snapshot, accepts: (path: string) => boolean): Promise<Delta[]> {
  return flatMapAsync(files.index.endingIn('spec.md'), async (path) => {
    const mainSpec = mainSpecOf(path);
    if (mainSpec === null || !accepts(path)) return [];
    const text = await files.text(path);
    return text === undefined ? [] : [{ path, mainSpec, operations: readDelta(text) }];
  });
}

/** The deltas of the changes under check, and of those whose deltas the branch edits. */
export async function deltasOf(context: Context): Promise<Delta[]> {
  const { specs, position, request, reader, settings, merged } = context;
  const isSelected = Boolean(request.specs?.length) || !settings.doc_type_rules.tech.enabled;
  const edited = (isSelected || request.drafts ? [] : position.branchChanges)
    .map(({ path }) => path)
    .filter((path) => mainSpecOf(path) && reader.isSpec(`${changeOf(path) ?? ''}proposal.md`));
  const paths = [...specs.map(({ document }) => document.path), ...edited];
  const changes = new Set(paths.flatMap((path) => changeOf(path) ?? []));
  return changes.size === 0 ? [] : readDeltas(merged, (path) => changes.has(changeOf(path) ?? ''));
}

export function isOnBranch({ path }: Delta, { position }: Context): boolean {
  return position.branchChanges.some((change) => change.path === path);
}

/** Points a finding at a delta. Nobody is stopped for one that they did not write. */
export function atDelta(
  delta: Delta,
  line: number,
  context: Context,
): Pick<Finding, 'file' | 'path' | 'line' | 'atMost'> {
  const atMost = isOnBranch(delta, context) ? undefined : 'WARN';
  return { file: delta.path, path: delta.path, line, atMost };
}
