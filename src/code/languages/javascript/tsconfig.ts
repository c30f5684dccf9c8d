import { posix } from 'node:path';
import * as z from 'zod/mini';
import { folderOf } from '../../../core/paths.js';
import type { CodeFiles } from '../../files.js';
import { readJson } from '../../manifest.js';

/** Bounds the rounds of reading, and ends a cycle. */
const MAX_EXTENDS = 4;
const OWN_FOLDER = '${configDir}';

const configSchema = z.object({
  extends: z._default(z.union([z.string(), z.array(z.string())]), []),
  references: z._default(z.array(z.object({ path: z.string() })), []),
  compilerOptions: z._default(
    z.object({
      baseUrl: z.optional(z.string()),
      paths: z.optional(z.record(z.string(), z.array(z.string()))),
      rootDirs: z.optional(z.array(z.string())),
    }),
    {},
  ),
});

/** How a project maps specifiers to paths from the repository's root. */
export interface Project {
  baseUrl?: string;
  paths: Record<string, string[]>;
  /** Folders that relative imports take for one. */
  rootDirs: string[];
  /** One of its files that was not read, and may say more. */
  unread?: string;
}

/** A file of a chain of `extends`. Its config is null if it was not read. */
interface Layer {
  path: string;
  config: z.infer<typeof configSchema> | null;
}

/** The file and those that it extends, the one that prevails first. */
async function layersOf(files: CodeFiles, path: string, depth = 0): Promise<Layer[]> {
  if (!files.has(path)) return [];
  const config = depth > MAX_EXTENDS ? null : readJson(await files.text(path), configSchema);
  const parents = [config?.extends ?? []]
    .flat()
    .map((it) => posix.join(folderOf(path), it.endsWith('.json') ? it : `${it}.json`))
    .map((it) => layersOf(files, it, depth + 1));
  return [{ path, config }, ...(await Promise.all(parents)).reverse().flat()];
}

function projectOf(layers: Layer[]): Project {
  const placed = (target: string, folder: string): string =>
    target.startsWith(OWN_FOLDER)
      ? posix.join(folderOf(layers[0]?.path ?? ''), `.${target.slice(OWN_FOLDER.length)}`)
      : posix.join(folder, target);
  const options = layers.map(({ path, config }) => ({
    ...config?.compilerOptions,
    folder: folderOf(path),
  }));
  const base = options.find((it) => it.baseUrl !== undefined);
  const baseUrl = base && placed(base.baseUrl ?? '', base.folder);
  const { paths = {}, folder = '' } = options.find((it) => it.paths) ?? {};
  const roots = options.find((it) => it.rootDirs);
  return {
    baseUrl,
    paths: Object.fromEntries(
      Object.entries(paths).map(([key, targets]) => [
        key,
        targets.map((it) => placed(it, baseUrl ?? folder)),
      ]),
    ),
    rootDirs: roots?.rootDirs?.map((it) => placed(it, roots.folder)) ?? [],
    unread: layers.find(({ config }) => !config)?.path,
  };
}

/** A project that only lists others beside it, as Vite's does, has its aliases in those. */
async function projectsAt(files: CodeFiles, path: string): Promise<Project[]> {
  const own = await layersOf(files, path);
  const listed = (own[0]?.config?.references ?? [])
    .filter((it) => /^(\.\/)?[^/]+\.json$/.test(it.path))
    .map((it) => layersOf(files, posix.join(folderOf(path), it.path)));
  return [own, ...(await Promise.all(listed))].map(projectOf);
}

/** The projects that may compile a file. */
export async function projectsOf(path: string, files: CodeFiles): Promise<Project[]> {
  const [config] = ['tsconfig.json', 'jsconfig.json']
    .flatMap((name) => files.above(path, name))
    .sort((a, b) => folderOf(b).length - folderOf(a).length);
  return config === undefined ? [] : files.derived(projectsAt, config);
}
