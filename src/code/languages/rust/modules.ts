import { posix } from 'node:path';
import { folderOf } from '../../../core/paths.js';
import type { CodeFiles } from '../../files.js';
import type { Lookup, Module } from '../../lookup.js';
import { skipsNaming } from '../../manifest.js';
import { isDependency, unreadManifest } from '../../skip.js';
import type { Resolve } from '../language.js';
import { brokenManifests, type Crate, cratesOf, localCrates } from './cargo.js';

const BUILT_IN = /^(std|core|alloc|proc_macro|test)$/;
/** Files whose modules lie beside them, and not in a folder of their name. */
const OWNS_FOLDER =
  /(^|\/)(mod|lib|main|build)\.rs$|(^|\/)(tests|benches|examples|src\/bin)\/[^/]+$/;

/** Without its closing slash. */
function folderOfModule(file: string): string {
  return OWNS_FOLDER.test(file) ? posix.dirname(file) : file.replace(/\.rs$/, '');
}

function firstOf(specifier: string, paths: string[], files: CodeFiles): Lookup<Module> {
  const file = paths.find((path) => files.has(path));
  if (!file) return { unknown: 'its file is not in the usual place' };
  return { found: { specifier, files: [file], folder: `${folderOfModule(file)}/` } };
}

function libraryOf(specifier: string, crate: Crate | undefined, files: CodeFiles): Lookup<Module> {
  const root = firstOf(specifier, crate ? [crate.library] : [], files);
  return 'found' in root ? { found: { ...root.found, isOtherCrate: true } } : root;
}

function filesOfModule(folder: string): string[] {
  return [`${folder}.rs`, `${folder}/mod.rs`];
}

/** A package has a root for its library and for each program. Its other files may belong to any. */
function rootsOf(crate: Crate, from: string): string[] {
  const sources = folderOf(crate.library);
  if (crate.programs.includes(from)) return [from];
  // A test, an example or a benchmark with a folder of its own has its root there.
  const inCrate = from.slice(folderOf(crate.manifest).length);
  const [folder] = /^(tests|benches|examples|src\/bin)\/[^/]+\//.exec(inCrate) ?? [];
  if (folder) return [`${folderOf(crate.manifest)}${folder}main.rs`];
  const isInLibrary =
    from.startsWith(sources) && !/^(tests|benches|examples|src\/bin)\//.test(inCrate);
  return isInLibrary ? [crate.library, ...crate.programs] : [];
}

/** Any file in `tests/` may be the root of another, but its modules lie in that folder all the same. */
function rootOfTests(folder: string, files: CodeFiles): Module {
  function submodule(name: string): Module | undefined {
    const module = firstOf(name, filesOfModule(`${folder}/${name}`), files);
    return 'found' in module ? module.found : undefined;
  }
  return { specifier: 'crate', files: [], mayHaveMoreNames: true, submodule };
}

export const resolve: Resolve = async (specifier, from, files) => {
  if (BUILT_IN.test(specifier)) return { unknown: 'it comes with Rust' };
  const all = await files.derived(cratesOf);
  const sibling = all.find(({ identifier }) => identifier === specifier);
  const broken = await files.derived(brokenManifests);
  if (!sibling && (await skipsNaming(specifier, broken, files)))
    return { unknown: 'its manifest does not parse' };
  if (from === null) return libraryOf(specifier, sibling, files);
  if (specifier === 'self') return firstOf(specifier, [from], files);
  const own = folderOfModule(from);
  if (specifier.startsWith('./'))
    return firstOf(specifier.slice(2), filesOfModule(posix.join(own, specifier)), files);

  const [nearest] = files.above(from, 'Cargo.toml');
  const crate = all.find((it) => it.manifest === nearest);
  if (nearest !== undefined && broken.includes(nearest)) files.skip(...unreadManifest(nearest));
  // In a new crate, a single word is as likely one of its own modules.
  if (!crate && sibling && specifier.includes('_')) return libraryOf(specifier, sibling, files);
  if (!crate) return { unknown: 'no Cargo.toml governs it' };
  const roots = rootsOf(crate, from).filter((path) => files.has(path));
  if (specifier === 'crate') {
    const tests = `${folderOf(crate.manifest)}tests`;
    if (posix.dirname(from) === tests) return { found: rootOfTests(tests, files) };
    const root = firstOf(specifier, roots, files);
    return 'found' in root ? { found: { ...root.found, files: roots } } : root;
  }
  if (specifier === 'super') {
    const parent = posix.dirname(own);
    const isTop = `${parent}/` === folderOf(crate.library);
    return isTop ? resolve('crate', from, files) : firstOf(specifier, filesOfModule(parent), files);
  }

  const child = firstOf(specifier, filesOfModule(posix.join(own, specifier)), files);
  if ('found' in child) return child;
  const local = (await files.derived(localCrates, crate.manifest)).get(specifier);
  if (local) return libraryOf(specifier, local, files);
  if (crate.dependencies.includes(specifier)) return { unknown: 'it is a dependency' };
  // A module that the file has brought into scope, or a crate whose library has another name.
  const inUse = new RegExp(`\\b(mod |as |crate |::)${specifier}\\b|\\b${specifier}::`);
  const users = await files.search(
    inUse,
    (it) => it.endsWith('.rs') && it.startsWith(folderOf(crate.manifest)),
    isDependency(specifier),
  );
  const isRenamed = crate.dependencies.some(
    (it) => it.replaceAll('_', '').replace(/^rust|rs$/, '') === specifier,
  );
  if (users?.length !== 0 || isRenamed) return { unknown: 'the code uses it already' };
  const { manifest, dependencies: declared } = crate;
  return { absent: { kind: 'package', name: specifier, importer: from, manifest, declared } };
};
