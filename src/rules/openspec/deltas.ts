import { flatMapAsync } from '../../core/group.js';
import type { Context } from '../../facts/context.js';
import { changeOf, mainSpecOf, placeForDelta } from '../../spec/openspec/paths.js';
import { type Operation, readDelta } from '../../spec/openspec/requirements.js';
import type { Finding } from '../rule.js';

/** What one OpenSpec change does to one main spec. */
export interface Delta {
  path: string;
  mainSpec: string;
  operations: Operation[];
}

/** The files under `specs/` in the changes under check, and in those whose deltas the branch edits. */
export function deltaFilesOf(context: Context): string[] {
  const { specs, position, request, reader, settings, merged } = context;
  const isSelected = Boolean(request.specs?.length) || !settings.doc_type_rules.tech.enabled;
  const edited = (isSelected || request.drafts ? [] : position.branchChanges)
    .filter(({ before, after }) => !before || before.id !== after?.id)
    .map(({ path }) => path)
    .filter((path) => mainSpecOf(path) ?? placeForDelta(path))
    .filter((path) => reader.isSpec(`${changeOf(path) ?? ''}proposal.md`));
  const paths = [...specs.map(({ document }) => document.path), ...edited];
  const changes = new Set(paths.flatMap((path) => changeOf(path) ?? []));
  return [...changes].flatMap((change) => merged.entries.startingWith(`${change}specs/`)).sort();
}

export async function deltasOf({ ask, merged }: Context): Promise<Delta[]> {
  return flatMapAsync(ask(deltaFilesOf), async (path) => {
    const mainSpec = mainSpecOf(path);
    if (!mainSpec) return [];
    const text = await merged.text(path);
    return text === undefined ? [] : [{ path, mainSpec, operations: readDelta(text) }];
  });
}

export function isOnBranch({ path }: Pick<Delta, 'path'>, { position }: Context): boolean {
  return position.branchChanges.some((change) => change.path === path);
}

/** Points a finding at a delta. Nobody is stopped for one that they did not write. */
export function atDelta(
  delta: Pick<Delta, 'path'>,
  line: number,
  context: Context,
): Pick<Finding, 'file' | 'path' | 'line' | 'atMost'> {
  const atMost = isOnBranch(delta, context) ? undefined : 'WARN';
  return { file: delta.path, path: delta.path, line, atMost };
}
