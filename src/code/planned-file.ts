import { groupBy } from '../core/group.js';
import {
  type CodeReference,
  type Definition,
  type Import,
  rootOf,
  type Source,
  type SourceWithUses,
  textOfReference,
} from './model.js';

/** What a spec's code blocks for one file declare and import, as one of those blocks sees it. */
export interface PlannedFile {
  definitions: (name: string) => readonly Definition[];
  /** The types at the top of the blocks. */
  types: readonly Definition[];
  /** The nearest import of the name: in this block, else in an earlier one, else in a later one. */
  importOf: (name: string) => Import | undefined;
  /** Whether any block has a variable or parameter of that name. Two may show parts of one function. */
  hasLocal: (name: string) => boolean;
  /** The imports of all the names of a module, each once. */
  wildcards: readonly Import[];
  /** The modules that single names are taken from. */
  namedModules: readonly string[];
  /** The modules of which a block passes on all the names. */
  passesOn: readonly CodeReference[];
  /** Set if one block shows a new file, and so all that its types declare but at the `elided` lines. */
  whole?: Source & { elided: number[] };
  /** The code for each file that the spec has some for, by its path. */
  others: ReadonlyMap<string, PlannedFile>;
}

/** The last entry of a block up to this one; if there is none, the first. They are in order. */
function nearest<Entry extends { block: number }>(
  entries: readonly Entry[],
  block: number,
): Entry | undefined {
  let [low, high] = [0, entries.length - 1];
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if ((entries[middle]?.block ?? 0) <= block) low = middle;
    else high = middle - 1;
  }
  return entries[low];
}

/** A hunk of Rust's tests starts with `use super::*`, and need not show that it is inside a module. */
function passesOnAll({ as, reach, reference }: Import): boolean {
  return as === '*' && reach !== 'file' && textOfReference(reference) !== 'super';
}

/** Indexes the blocks once, and gives the view of the block at a position. */
export function plannedFile(
  blocks: readonly SourceWithUses[],
  around: Pick<PlannedFile, 'whole' | 'others'>,
): (block: number) => PlannedFile {
  const definitions = groupBy(
    blocks.flatMap((it) => it.definitions),
    ({ name }) => name,
  );
  const all = blocks.flatMap(({ imports }, block) => imports.map((entry) => ({ entry, block })));
  const imports = groupBy(
    all.filter(({ entry }) => entry.reach !== 'importers'),
    ({ entry }) => entry.as,
  );
  const wildcards = new Map(
    imports.get('*')?.map(({ entry }) => [JSON.stringify(entry.reference), entry]),
  );
  const modules = all.flatMap(({ entry: { reference } }) => {
    const root = rootOf(reference);
    return root.kind === 'module' && root !== reference ? root.specifier : [];
  });
  const locals = new Set(blocks.flatMap((it) => [...it.locals]));
  const shared = {
    ...around,
    passesOn: all.flatMap(({ entry }) => (passesOnAll(entry) ? entry.reference : [])),
    types: blocks.flatMap((it) => it.definitions.filter(({ shape, owner }) => shape && !owner)),
    hasLocal: (name: string) => locals.has(name),
    definitions: (name: string) => definitions.get(name) ?? [],
    wildcards: [...wildcards.values()],
    namedModules: [...new Set(modules)],
  };
  return (block) => ({
    ...shared,
    importOf: (name) => nearest(imports.get(name) ?? [], block)?.entry,
  });
}
