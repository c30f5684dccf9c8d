import { flatMapAsync } from '../../core/group.js';
import { declaring } from '../declaring.js';
import type { Lookup, Module } from '../lookup.js';
import {
  type Answer,
  deeper,
  followFrom,
  followToType,
  MAX_DEPTH,
  mayDeclare,
  type SearchState,
  TOO_FAR,
} from './search.js';
import { declaredIn, type Target } from './target.js';

/**
 * The answer, if the module declares the name or passes it on by name. Otherwise its `export *`
 * sources, and as `doubted` its files that may declare the name in a way that was not read.
 */
type OwnExport =
  Lookup<Target> | { wildcards: Lookup<Target>[]; mayHaveMoreNames: boolean; doubted: string[] };

async function ownExportOf(module: Module, name: string, search: SearchState): Promise<OwnExport> {
  const paths = await declaring(name, module.files, search.files);
  const sources = await Promise.all(paths.map((path) => search.files.quiet().source(path)));
  const declared = paths.flatMap((path, index) => {
    const own = sources[index]?.definitions.filter((it) => it.name === name && !it.owner) ?? [];
    return declaredIn(
      { path },
      own.filter(({ isPrivate }) => !isPrivate),
    );
  });
  if (declared.length > 0) return { found: { declared } };

  const passedOn = paths.flatMap((path, index) =>
    (sources[index]?.imports ?? [])
      .filter(({ reach }) => reach !== 'file')
      .map((entry) => ({ path, ...entry })),
  );
  const submodule = module.submodule?.(name);
  const byName = passedOn.find((entry) => entry.as === name);
  if (submodule)
    return byName ? { unknown: 'it is a module or a name' } : { found: { module: submodule } };
  if (byName) return followFrom(byName, byName.reference, search);

  const isOutside =
    search.isInOtherCrate === true ||
    (search.from &&
      !search.from.startsWith(module.folder ?? '') &&
      !module.files.includes(search.from));
  // Nobody reaches a library's module or function through a `use …::*` at the root of a crate.
  const isOwn = module.specifier === 'crate' && /^[a-z]/.test(name);
  const wildcards = await flatMapAsync(
    passedOn.filter(({ as, isPrivate }) => as === '*' && !(isPrivate && isOutside)),
    async (it) => {
      // Rust's `mod a;` is an alias of a module, which must be known as that to be visited once.
      const from = await followToType(await followFrom(it, it.reference, search), search);
      return isOwn && it.isPrivate && 'unknown' in from ? [] : [from];
    },
  );
  const doubted = paths.filter((_, index) => mayDeclare(sources[index], name));
  return {
    wildcards,
    mayHaveMoreNames: module.mayHaveMoreNames === true || doubted.length > 0,
    doubted,
  };
}

/** Goes through `export *` breadth first, and to each module once. */
export async function exportOf(module: Module, name: string, search: SearchState): Answer {
  const keyOf = ({ files, folder }: Module): string => `${folder ?? ''} ${files.join()}`;
  const seen = new Map([[keyOf(module), module]]);
  const doubted: string[] = [];
  let unknown: Lookup<Target> | undefined;
  for (let round = 0, modules = [module]; modules.length > 0; round++) {
    if (round > MAX_DEPTH) return TOO_FAR;
    const owns = await Promise.all(modules.map((it) => ownExportOf(it, name, search)));
    const answers: Lookup<Target>[] = [];
    modules = [];
    for (const own of owns) {
      if (!('wildcards' in own)) answers.push(own);
      else if (own.mayHaveMoreNames)
        answers.push({ unknown: 'a module may have names that were not read' });
      for (const from of 'wildcards' in own ? own.wildcards : []) {
        if (!('found' in from)) answers.push(from);
        else if ('declared' in from.found)
          answers.push(await search.memberIn(from.found, name, deeper(search)));
        else if (!seen.has(keyOf(from.found.module))) {
          seen.set(keyOf(from.found.module), from.found.module);
          modules.push(from.found.module);
        }
      }
    }
    const found = answers.find((it) => 'found' in it);
    if (found) return found;
    for (const own of owns) if ('doubted' in own) doubted.push(...own.doubted);
    unknown ??= answers.find((it) => 'unknown' in it);
  }
  // They were read quietly. Now that the name is not found, asking again reports any that was skipped.
  await Promise.all(doubted.map((path) => search.files.source(path)));
  const passedOn = [...seen.values()].slice(1).flatMap(({ files }) => files);
  return unknown ?? { absent: { kind: 'export', name, module, passedOn } };
}
