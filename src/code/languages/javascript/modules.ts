import { posix } from 'node:path';
import { folderOf } from '../../../core/paths.js';
import { escapePattern } from '../../../core/pattern.js';
import { NODE_MODULES } from '../../../vocabulary/built-in.js';
import type { CodeFiles } from '../../files.js';
import type { Lookup, Module } from '../../lookup.js';
import { skipsNaming } from '../../manifest.js';
import { isDependency, unreadManifest } from '../../skip.js';
import { aliasesAt, mapped, type NodePackage, packageAt } from './manifests.js';

const EXTENSIONS = ['.ts', '.tsx', '.d.ts', '.js', '.jsx', '.mts', '.mjs', '.cts', '.cjs'];
const OTHER_EXTENSIONS = [
  '.json',
  '.vue',
  '.svelte',
  '.native.tsx',
  '.ios.tsx',
  '.web.tsx',
  '.web.ts',
  '.ios.ts',
  '.native.ts',
];
const PACKAGE_NAME = /^(@[a-z\d][\w.-]*\/)?[a-z\d][\w.-]*(?=\/|$)/;

/** The files that a path without its extension may mean. `./a.js` may be written for `a.ts`. */
function filesFor(path: string): string[] {
  const stem = path.replace(/\.[cm]?jsx?$|\/$/, '');
  const extensions = [...EXTENSIONS, ...OTHER_EXTENSIONS];
  return [
    ...(stem === path ? [path] : []),
    ...extensions.map((extension) => stem + extension),
    ...extensions.map((extension) => posix.join(stem, `index${extension}`)),
  ];
}

function moduleAmong(specifier: string, paths: string[], files: CodeFiles): Lookup<Module> {
  const expected = paths.flatMap(filesFor);
  const file = expected.find((path) => files.has(path));
  if (file) return { found: { specifier, files: [file] } };
  if (
    paths.some(
      (path) => /^\.\.\/|(^|\/)node_modules\//.test(path) || files.has(`${path}/package.json`),
    )
  ) {
    return { unknown: 'it is outside the sources' };
  }
  return { absent: { kind: 'module', name: specifier, expected } };
}

async function workspaces(files: CodeFiles): Promise<(NodePackage | null)[]> {
  return Promise.all(files.named('package.json').map((path) => files.derived(packageAt, path)));
}

async function packageNamed(
  specifier: string,
  from: string | null,
  files: CodeFiles,
): Promise<Lookup<Module>> {
  const [name] = PACKAGE_NAME.exec(specifier) ?? [];
  if (!name || NODE_MODULES.has(name)) return { unknown: 'the runtime or the bundler provides it' };
  const packages = await files.derived(workspaces);
  const [workspace, namesake] = packages.filter((it) => it?.name === name);
  if (workspace) {
    const entry = moduleAmong(
      specifier,
      workspace.entries(`.${specifier.slice(name.length)}`),
      files,
    );
    return 'found' in entry && !namesake ? entry : { unknown: 'its entry point is built' };
  }

  const broken = files.named('package.json').filter((_, index) => !packages[index]);
  if (await skipsNaming(name, broken, files)) return { unknown: 'its manifest does not parse' };

  const manifests = from === null ? [] : files.above(from, 'package.json');
  const inReach = await Promise.all(manifests.map((path) => files.derived(packageAt, path)));
  const declared = inReach.flatMap((it) => it?.dependencies ?? []);
  const types = `@types/${name.replace(/^@(.*)\//, '$1__')}`;
  if (declared.includes(name) || declared.includes(types)) return { unknown: 'it is a dependency' };
  for (const path of manifests.filter((it) => broken.includes(it)))
    files.skip(...unreadManifest(path));
  const [manifest] = manifests;
  const isDeno = ['deno.json', 'deno.jsonc', 'import_map.json'].some(
    (it) => files.above(from ?? '', it).length > 0,
  );
  if (!manifest || inReach.includes(null) || isDeno)
    return { unknown: 'no package.json governs it' };
  // An alias of the bundler, or a package that another one brings along.
  const quoted = new RegExp(`["']${escapePattern(name)}["'/]`);
  const users = await files.search(
    quoted,
    (path) => path.startsWith(folderOf(manifest)),
    isDependency(name),
  );
  if (users?.length !== 0) return { unknown: 'the code imports it already' };
  return {
    absent: {
      kind: 'package',
      name,
      importer: from === manifest ? null : from,
      manifest,
      declared,
    },
  };
}

export async function resolve(
  written: string,
  importer: string | null,
  files: CodeFiles,
): Promise<Lookup<Module>> {
  const specifier = written.replace(/\?.*/, '');
  if (/^\.\.?(\/|$)/.test(specifier)) {
    if (importer === null) return { unknown: 'the importing file is not known' };
    return moduleAmong(specifier, [posix.join(folderOf(importer), specifier)], files);
  }
  // With one project, every file has the same aliases and dependencies.
  const [only, other] = files.named('package.json');
  const from = importer ?? (other ? null : (only ?? null));
  const [config] = ['tsconfig.json', 'jsconfig.json']
    .flatMap((name) => (from === null ? [] : files.above(from, name)))
    .sort((a, b) => b.length - a.length);
  const { baseUrl, paths = {}, unread } = config ? await files.derived(aliasesAt, config) : {};

  const aliased = mapped(specifier, paths);
  const targets = [...aliased, ...(baseUrl === undefined ? [] : [posix.join(baseUrl, specifier)])];
  const own = moduleAmong(specifier, targets, files);
  if ('found' in own) return own;
  // A pattern such as `*` also matches packages.
  const isAlias = aliased.length > 0 && !('*' in paths);
  const asPackage =
    isAlias && !PACKAGE_NAME.test(specifier) ? own : await packageNamed(specifier, from, files);
  const isOwnFolder =
    baseUrl !== undefined &&
    files.index.hasRootFolder(posix.join(baseUrl, specifier.replace(/\/.*/, '')));
  if (unread !== undefined && 'absent' in asPackage) {
    files.skip(...unreadManifest(unread));
    return { unknown: 'it may be an alias' };
  }
  return 'absent' in asPackage && (isAlias || isOwnFolder) ? own : asPackage;
}
