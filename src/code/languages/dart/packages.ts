import { posix } from 'node:path';
import * as z from 'zod/mini';
import { fileNameOf, folderOf } from '../../../core/paths.js';
import { escapePattern } from '../../../core/pattern.js';
import type { CodeFiles } from '../../files.js';
import type { Lookup, Module } from '../../lookup.js';
import { readYaml } from '../../manifest.js';
import { isDependency, unreadManifest } from '../../skip.js';
import type { Resolve } from '../language.js';

const PUBSPEC = 'pubspec.yaml';
/** What `build_runner`, `gen-l10n` and FlutterFire write, which a project may not commit. */
const GENERATED = /\.\w+\.dart$|_localizations(_\w+)?\.dart$|(^|\/)firebase_options\w*\.dart$/;

const dependencies = z.nullish(z.record(z.string(), z.unknown()));
const pubspecSchema = z.object({
  name: z.string(),
  dependencies,
  dev_dependencies: dependencies,
  dependency_overrides: dependencies,
});

interface Pubspec {
  path: string;
  name: string;
  declared: string[];
}

async function pubspecsOf(files: CodeFiles): Promise<Pubspec[]> {
  const all = files.named(PUBSPEC).map(async (path) => {
    const it = readYaml(await files.text(path), pubspecSchema);
    const tables = { ...it?.dependencies, ...it?.dev_dependencies, ...it?.dependency_overrides };
    return it ? [{ path, name: it.name, declared: Object.keys(tables) }] : [];
  });
  return (await Promise.all(all)).flat();
}

function fileAt(specifier: string, candidates: string[], files: CodeFiles): Lookup<Module> {
  const path = candidates.find((it) => files.has(it));
  if (path !== undefined) return { found: { specifier, files: [path] } };
  return GENERATED.test(fileNameOf(specifier))
    ? { unknown: 'a tool writes it' }
    : { absent: { kind: 'module', name: specifier, expected: candidates } };
}

/** An indirect dependency can be imported too. A lock file or an existing import shows one. */
async function isAtHand(name: string, { path }: Pubspec, files: CodeFiles): Promise<boolean> {
  const word = escapePattern(name);
  const locks = await Promise.all(files.above(path, 'pubspec.lock').map((it) => files.text(it)));
  if (name === 'flutter_gen' || new RegExp(`^  ${word}:`, 'm').test(locks.join('\n'))) return true;
  const importers = await files.search(
    new RegExp(`package:${word}/`),
    (it) => it.startsWith(folderOf(path)),
    isDependency(name),
  );
  return importers?.length !== 0;
}

export const resolve: Resolve = async (specifier, from, files) => {
  const [, name, inLibrary = ''] = /^package:(\w+)\/(.+\.dart)$/.exec(specifier) ?? [];
  if (name === undefined) {
    if (from === null || !/^[\w.][^:]*\.dart$/.test(specifier) || specifier.includes('...'))
      return { unknown: 'it is no file that can be placed' };
    // Inside `lib/`, a path cannot climb out of the package: further `..` are dropped.
    const [, root = '', inner = from] = /^(.*?\blib\/)(.*)/.exec(from) ?? [];
    const paths = [
      posix.join(folderOf(from), specifier),
      root + posix.join('/', folderOf(inner), specifier).slice(1),
    ];
    return fileAt(specifier, [...new Set(paths)], files);
  }
  const pubspecs = await files.derived(pubspecsOf);
  const homes = pubspecs.filter((it) => it.name === name);
  if (homes.length > 0 && !inLibrary.includes('...'))
    return fileAt(
      specifier,
      homes.map(({ path }) => `${folderOf(path)}lib/${inLibrary}`),
      files,
    );
  const [nearest] = from === null ? [] : files.above(from, PUBSPEC);
  const own = pubspecs.find(({ path }) => path === nearest);
  if (nearest !== undefined && !own) files.skip(...unreadManifest(nearest));
  if (!own || homes.length > 0 || own.declared.includes(name) || (await isAtHand(name, own, files)))
    return { unknown: "it is a package's" };
  const { path: manifest, declared } = own;
  return { absent: { kind: 'package', name, importer: from, manifest, declared } };
};
