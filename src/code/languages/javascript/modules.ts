import { posix } from 'node:path';
import { folderOf } from '../../../core/paths.js';
import type { CodeFiles } from '../../files.js';
import type { Lookup, Module } from '../../lookup.js';
import { unreadManifest } from '../../skip.js';
import type { Resolve } from '../language.js';
import { moduleAmong, moduleOfAny } from './files.js';
import { frameworkModule } from './frameworks.js';
import { packageAbove, packageAt } from './manifests.js';
import { entryOf, knownPackage, undeclaredPackage } from './packages.js';
import { mapped } from './patterns.js';
import { type Project, projectsOf } from './tsconfig.js';

/** The types of a route, in SvelteKit and React Router. */
const OF_THE_FRAMEWORK = /\/[$+]types\b/;

async function relativeModule(
  specifier: string,
  importer: string,
  files: CodeFiles,
): Promise<Lookup<Module>> {
  if (OF_THE_FRAMEWORK.test(specifier)) return { unknown: 'the framework writes it' };
  // `.` and `..` mean a folder, even beside a file of its name.
  const path = posix.join(folderOf(importer), specifier.replace(/(?<=^|\/)\.\.?$/, '$&/'));
  const beside = moduleAmong(specifier, [path], files);
  // A package's tests often import it by its folder.
  const manifest = posix.join(path, 'package.json');
  const owner = 'unknown' in beside && (await files.derived(packageAt, manifest));
  const entry = owner && moduleOfAny(specifier, owner.entries('.'), files);
  if (entry && 'found' in entry) return entry;
  if (!('absent' in beside)) return beside;
  const twins = (await projectsOf(importer, files)).flatMap(({ rootDirs }) =>
    rootDirs
      .map((root) => posix.relative(`/${root}`, `/${path}`))
      .filter((rest) => !rest.startsWith('..'))
      .flatMap((rest) => rootDirs.map((root) => posix.join(root, rest))),
  );
  return moduleAmong(specifier, [path, ...twins], files);
}

function targetsIn({ paths, baseUrl }: Project, specifier: string): string[] {
  const underBase = baseUrl === undefined ? [] : [posix.join(baseUrl, specifier)];
  return [...mapped(specifier, paths), ...underBase];
}

/** Whether the project takes it for its own. A pattern such as `*`, and `baseUrl`, match packages too. */
function isAlias({ paths, baseUrl }: Project, specifier: string, files: CodeFiles): boolean {
  if (mapped(specifier, { ...paths, '*': [] }).length > 0) return true;
  const [top = '', below] = specifier.split('/');
  return (
    baseUrl !== undefined &&
    below !== undefined &&
    files.index.hasRootFolder(posix.join(baseUrl, top))
  );
}

async function ownImport(
  specifier: string,
  from: string,
  files: CodeFiles,
): Promise<Lookup<Module> | null> {
  const owner = await packageAbove(from, files);
  return owner?.entries(specifier).length ? entryOf(owner, specifier, specifier, files) : null;
}

export const resolve: Resolve = async (written, importer, files) => {
  const specifier = written.replace(/\?.*/, '').replace(/(?<=\w)\/{2,}/g, '/');
  if (/^\.\.?(\/|$)/.test(specifier)) {
    if (importer === null) return { unknown: 'the importing file is not known' };
    return relativeModule(specifier, importer, files);
  }
  // With one project, every file has the same aliases and dependencies.
  const [only, other] = files.named('package.json');
  const from = importer ?? (other ? null : (only ?? null));
  const projects = from === null ? [] : await projectsOf(from, files);
  const own = moduleOfAny(
    specifier,
    projects.map((it) => targetsIn(it, specifier)),
    files,
  );
  if ('found' in own) return own;

  const known = specifier.startsWith('#')
    ? await ownImport(specifier, from ?? '', files)
    : await knownPackage(specifier, from, files);
  if (known) return known;
  const isOwn = projects.some((it) => isAlias(it, specifier, files));
  const answer = isOwn
    ? own
    : ((await frameworkModule(specifier, from ?? '', files)) ??
      (await undeclaredPackage(specifier, from, files)));
  const unread = projects.find((it) => it.unread)?.unread;
  if (unread === undefined || !('absent' in answer)) return answer;
  files.skip(...unreadManifest(unread));
  return { unknown: 'it may be an alias' };
};
