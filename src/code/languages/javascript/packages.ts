import { posix } from 'node:path';
import * as z from 'zod/mini';
import { matchGlobs } from '../../../core/globs.js';
import { fileNameOf, folderOf } from '../../../core/paths.js';
import { escapePattern } from '../../../core/pattern.js';
import { wholeWord } from '../../../core/words.js';
import { NODE_MODULES } from '../../../vocabulary/built-in.js';
import type { CodeFiles } from '../../files.js';
import type { Lookup, Module } from '../../lookup.js';
import { readYaml, skipsNaming } from '../../manifest.js';
import { isDependency, unreadManifest } from '../../skip.js';
import { moduleOfAny } from './files.js';
import { type NodePackage, packageAt } from './manifests.js';

const PACKAGE_NAME = /^(@[a-z\d][\w.-]*\/)?[a-z\d][\w.-]*(?=\/|$)/;
/** What a tool hands to the code that it runs, whatever is installed. */
const COMES_WITH = new Map([['@jest/globals', 'jest']]);
const BUILD_SETTINGS = /(^|\/)(\.babelrc|[\w.-]*(\.conf(ig)?|webpack)[\w.-]*\.[cm]?[jt]s)$/;

const pnpmSchema = z.object({ packages: z.array(z.string()) });

function packagesAt(paths: readonly string[], files: CodeFiles): Promise<(NodePackage | null)[]> {
  return Promise.all(paths.map((path) => files.derived(packageAt, path)));
}

function allPackages(files: CodeFiles): Promise<(NodePackage | null)[]> {
  return packagesAt(files.named('package.json'), files);
}

/** A subpath of a package of the repository, or one of its own `#` imports. */
export function entryOf(
  owner: NodePackage,
  subpath: string,
  specifier: string,
  files: CodeFiles,
): Lookup<Module> {
  const entries = owner.entries(subpath);
  const inSources = [posix.join(folderOf(owner.path), 'src', subpath)];
  const entry = moduleOfAny(specifier, entries.length > 0 ? entries : [inSources], files);
  if (!('absent' in entry) || entry.absent.kind !== 'module') return entry;
  // A build may move a file, or make a stylesheet, but it keeps the names of modules.
  const name = fileNameOf(subpath).replace(/\.js$/, '');
  const isNamed = new RegExp(`/${escapePattern(name)}[./]`, 'i');
  const mayBeBuilt =
    owner.lists(subpath) ||
    name.includes('.') ||
    files.under(folderOf(owner.path)).some((path) => isNamed.test(path));
  if (mayBeBuilt) return { unknown: 'its entry point is built' };
  return { absent: { ...entry.absent, expected: [...entry.absent.expected, owner.path] } };
}

async function pnpmWorkspacesAt(files: CodeFiles, path: string): Promise<string[]> {
  return readYaml(await files.text(path), pnpmSchema)?.packages ?? [];
}

/** Whether a manifest is that of a workspace of one of the projects around a file. */
async function workspaceTest(
  inReach: readonly (NodePackage | null)[],
  from: string,
  files: CodeFiles,
): Promise<(manifest: string) => boolean> {
  const ofPnpm = files.above(from, 'pnpm-workspace.yaml').map(async (path) => ({
    path,
    workspaces: await files.derived(pnpmWorkspacesAt, path),
  }));
  const tests = [...inReach, ...(await Promise.all(ofPnpm))].flatMap((root) =>
    root ? matchGlobs(root.workspaces.map((glob) => inFolder(folderOf(root.path), glob))) : [],
  );
  return (manifest) => tests.some((test) => test(manifest));
}

function inFolder(folder: string, glob: string): string {
  const not = glob.startsWith('!') ? '!' : '';
  return not + posix.join(folder, glob.slice(not.length), 'package.json');
}

/** Those that an import may mean. A fixture or an example may be named as any other package. */
async function linkedAmong(
  namesakes: NodePackage[],
  inReach: readonly (NodePackage | null)[],
  from: string,
  files: CodeFiles,
): Promise<NodePackage[]> {
  const isOfRegistry = namesakes.some(({ name = '' }) =>
    inReach.some((it) => it?.foreign.includes(name)),
  );
  if (namesakes.length <= 1 && !isOfRegistry) return namesakes;
  const isWorkspace = await workspaceTest(inReach, from, files);
  const workspaces = namesakes.filter(({ path }) => isWorkspace(path));
  return workspaces.length > 0 || isOfRegistry ? workspaces : namesakes;
}

/** What Node or the manifests make of a bare specifier. Null if they do not know it. */
export async function knownPackage(
  specifier: string,
  from: string | null,
  files: CodeFiles,
): Promise<Lookup<Module> | null> {
  const [name] = PACKAGE_NAME.exec(specifier) ?? [];
  if (!name) return null;
  if (NODE_MODULES.has(name)) return { unknown: 'the runtime or the bundler provides it' };
  const packages = await files.derived(allPackages);
  const inReach = await packagesAt(from === null ? [] : files.above(from, 'package.json'), files);
  const namesakes = packages.flatMap((it) => (it?.name === name ? it : []));
  const [workspace, namesake] = await linkedAmong(namesakes, inReach, from ?? '', files);
  if (namesake) return { unknown: `several packages are called ${name}` };
  if (workspace) return entryOf(workspace, `.${specifier.slice(name.length)}`, specifier, files);

  const broken = files.named('package.json').filter((_, index) => !packages[index]);
  if (await skipsNaming(name, broken, files)) return { unknown: 'its manifest does not parse' };
  const providers = [name, `@types/${name.replace(/^@(.*)\//, '$1__')}`, COMES_WITH.get(name)];
  const isDeclared = inReach.some((it) => it?.dependencies.some((one) => providers.includes(one)));
  return isDeclared ? { unknown: 'it is a dependency' } : null;
}

async function isBundlerAlias(
  name: string,
  manifests: string[],
  files: CodeFiles,
): Promise<boolean> {
  const settings = manifests
    .flatMap((it) => ['', 'config/', 'build/'].map((folder) => folderOf(it) + folder))
    .flatMap((folder) => files.index.filesIn(folder))
    .filter((path) => BUILD_SETTINGS.test(path));
  const texts = await Promise.all(settings.map((path) => files.text(path)));
  const word = wholeWord(name.replace(/\/.*/, ''));
  return texts.some((text = '') => /alias|moduleNameMapper|remotes/i.test(text) && word.test(text));
}

/** A bare specifier that no manifest knows. */
export async function undeclaredPackage(
  specifier: string,
  from: string | null,
  files: CodeFiles,
): Promise<Lookup<Module>> {
  const [name] = PACKAGE_NAME.exec(specifier) ?? [];
  if (!name) return { unknown: 'the runtime or the bundler provides it' };
  const manifests = from === null ? [] : files.above(from, 'package.json');
  const inReach = await packagesAt(manifests, files);
  for (const path of manifests.filter((_, index) => !inReach[index]))
    files.skip(...unreadManifest(path));
  const [manifest] = manifests;
  const isDeno = ['deno.json', 'deno.jsonc', 'import_map.json'].some(
    (it) => files.above(from ?? '', it).length > 0,
  );
  if (!manifest || inReach.includes(null) || isDeno)
    return { unknown: 'no package.json governs it' };
  if (await isBundlerAlias(name, manifests, files)) return { unknown: 'it may be an alias' };
  // It may be a package that another one brings along.
  const users = await files.search(
    new RegExp(`["']${escapePattern(name)}["'/]`),
    (path) => path.startsWith(folderOf(manifest)),
    isDependency(name),
  );
  if (users?.length !== 0) return { unknown: 'the code imports it already' };
  const declared = inReach.flatMap((it) => it?.dependencies ?? []);
  const importer = from === manifest ? null : from;
  return { absent: { kind: 'package', name, importer, manifest, declared } };
}
