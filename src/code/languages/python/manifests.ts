import { posix } from 'node:path';
import * as z from 'zod/mini';
import { foldersAbove } from '../../../core/paths.js';
import type { CodeFiles } from '../../files.js';
import { readToml } from '../../manifest.js';

const MANIFEST =
  /^(pyproject\.toml|Pipfile|[\w-]*requirements[\w.-]*\.(txt|in)|setup\.(py|cfg)|environment\.ya?ml)$/;
const LISTS_PACKAGES = /dependenc|^requires$/;
const project = z.object({ name: z.string() });

/** As the package index compares names. */
export function normalised(name: string): string {
  return name.toLowerCase().replace(/[-.]/g, '_');
}

/** The names in every table or list of dependencies, whichever tool it is for. */
function dependenciesIn(value: unknown, isList: boolean): string[] {
  if (typeof value === 'string') return isList ? (/^[A-Za-z][\w.-]*/.exec(value) ?? []) : [];
  if (typeof value !== 'object' || value === null) return [];
  if (Array.isArray(value)) return value.flatMap((it) => dependenciesIn(it, isList));
  return Object.entries(value).flatMap(([key, it]) => [
    // A list of strings is a group, such as an extra, and its key no package.
    ...(isList && !(Array.isArray(it) && it.some((one) => typeof one === 'string')) ? [key] : []),
    ...dependenciesIn(it, isList || LISTS_PACKAGES.test(key)),
  ]);
}

/** Null if the manifest is not valid, or is a program. */
export async function dependenciesAt(files: CodeFiles, path: string): Promise<string[] | null> {
  const text = await files.text(path);
  if (/\.(txt|in)$/.test(path)) return (text?.match(/^[A-Za-z][\w.-]*/gm) ?? []).map(normalised);
  const tables = /\.toml$|Pipfile$/.test(path) ? readToml(text, z.looseObject({})) : null;
  if (!tables) return null;
  // Anywhere but in a Pipfile, `packages` lists the project's own.
  const ofPipfile = dependenciesIn([tables.packages, tables['dev-packages']], true);
  // An extra may require the project itself, as in `all = ["shop[dev]"]`.
  const own = normalised(project.safeParse(tables.project).data?.name ?? '');
  return [...ofPipfile, ...dependenciesIn(tables, false)]
    .map(normalised)
    .filter((it) => it !== own);
}

/** Whether the folder, or the one that it is the `src` of, holds the project of this name. */
export async function holdsProject(
  folder: string,
  name: string,
  files: CodeFiles,
): Promise<boolean> {
  const text = await files.text(`${folder.replace(/src\/$/, '')}pyproject.toml`);
  return normalised(readToml(text, z.object({ project }))?.project.name ?? '') === normalised(name);
}

/** Nearest first. */
export function manifestsAbove(path: string, files: CodeFiles): string[] {
  return foldersAbove(path)
    .reverse()
    .flatMap((folder) => [
      ...files.index.filesIn(folder).filter((it) => MANIFEST.test(posix.basename(it))),
      ...files.index.filesIn(`${folder}requirements/`).filter((it) => it.endsWith('.txt')),
    ]);
}
