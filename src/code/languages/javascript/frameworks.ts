import { posix } from 'node:path';
import { folderOf } from '../../../core/paths.js';
import type { CodeFiles } from '../../files.js';
import type { Lookup, Module } from '../../lookup.js';
import { filesFor, moduleOfAny } from './files.js';
import { packageAbove } from './manifests.js';

/** Frameworks that write their aliases into a `tsconfig.json` that git does not have. */
const FRAMEWORKS = [
  { packages: ['nuxt'], alias: /^[@~]\//, roots: ['app', '.'] },
  { packages: ['umi', '@umijs/max'], alias: /^@\//, roots: ['src'] },
  { packages: ['@sveltejs/kit'], alias: /^\$lib\//, roots: ['src/lib'] },
];

/** What a framework's alias means by default. Null if it is none, or if the project may have moved it. */
export async function frameworkModule(
  specifier: string,
  from: string,
  files: CodeFiles,
): Promise<Lookup<Module> | null> {
  const owner = await packageAbove(from, files);
  const framework = FRAMEWORKS.find(
    ({ packages, alias }) =>
      alias.test(specifier) && packages.some((it) => owner?.dependencies.includes(it)),
  );
  if (!owner || !framework) return null;
  const folder = folderOf(owner.path);
  if ((await files.text(`${folder}nuxt.config.ts`))?.includes('srcDir')) return null;
  const rest = specifier.replace(framework.alias, '');
  const paths = framework.roots
    .map((root) => posix.join(folder, root, rest))
    .filter((path) => files.index.filesIn(folderOf(path)).length > 0);
  const answer = moduleOfAny(
    specifier,
    paths.map((it) => [it]),
    files,
  );
  const isElsewhere = filesFor(rest).some((it) => files.named(it).length > 0);
  return 'found' in answer || (paths.length > 0 && !isElsewhere) ? answer : null;
}
