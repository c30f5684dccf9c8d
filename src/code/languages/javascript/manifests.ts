import { posix } from 'node:path';
import * as z from 'zod/mini';
import { folderOf } from '../../../core/paths.js';
import type { CodeFiles } from '../../files.js';
import { foreignIn, readJson, table } from '../../manifest.js';
import { mapped } from './patterns.js';

const packageSchema = z.object({
  name: z.optional(z.string()),
  main: z.optional(z.unknown()),
  types: z.optional(z.unknown()),
  exports: z.optional(z.unknown()),
  imports: table,
  workspaces: z.optional(z.unknown()),
  scripts: table,
  dependencies: table,
  devDependencies: table,
  peerDependencies: table,
  optionalDependencies: table,
});

export interface NodePackage {
  path: string;
  name: string | undefined;
  scripts: string[];
  dependencies: string[];
  /** Those of others that it needs to run. */
  runtime: string[];
  /** Those of any kind that come from a registry, unless a workspace has their name. */
  foreign: string[];
  /** Patterns of folders, from its own. */
  workspaces: string[];
  /**
   * What a subpath such as `.`, `./cart` or `#cart` may mean, from the repository's root: for each
   * condition, the paths to try.
   */
  entries(subpath: string): string[][];
  /** Whether it maps just this subpath, to a file that a build may make under any name. */
  lists(subpath: string): boolean;
}

function stringsIn(value: unknown): string[] {
  if (typeof value === 'string') return [value];
  return typeof value === 'object' && value !== null ? Object.values(value).flatMap(stringsIn) : [];
}

/** What is built is not committed, and usually mirrors `src`. */
function sourceOf(target: string): string {
  return target
    .replace(/^(\.\/)?(dist|build|lib|out)\/((src|esm|cjs|types)\/)?/, 'src/')
    .replace(/\.d\.[cm]?ts$/, '.js');
}

/** Null if it is not a valid package.json. */
export function readPackage(path: string, text: string | undefined): NodePackage | null {
  const manifest = readJson(text, packageSchema);
  if (!manifest) return null;
  const { name, main, types, exports, imports, workspaces, scripts, ...tables } = manifest;
  const subpaths = Object.entries(exports ?? {}).filter(([key]) => key.startsWith('.'));
  // Without `exports`, any of its files can be imported.
  const whole = { '.': exports ?? [types, main], ...(!exports && { './*': './*' }) };
  const patterns = Object.fromEntries(
    [...(subpaths.length > 0 ? subpaths : Object.entries(whole)), ...Object.entries(imports)].map(
      ([key, value]) => [key, stringsIn(value)],
    ),
  );
  return {
    path,
    name,
    scripts: Object.keys(scripts),
    runtime: foreignIn(tables.dependencies),
    dependencies: Object.values(tables).flatMap(Object.keys),
    foreign: Object.values(tables).flatMap(foreignIn),
    workspaces: stringsIn(workspaces),
    entries: (subpath) =>
      mapped(subpath, patterns).map((it) =>
        [sourceOf(it), it].map((target) => posix.join(folderOf(path), target)),
      ),
    lists: (subpath) => Object.hasOwn(patterns, subpath),
  };
}

export async function packageAt(files: CodeFiles, path: string): Promise<NodePackage | null> {
  return readPackage(path, await files.text(path));
}

/** The package that a file belongs to. Null if there is none, or if its manifest is not valid. */
export async function packageAbove(path: string, files: CodeFiles): Promise<NodePackage | null> {
  const [manifest] = files.above(path, 'package.json');
  return manifest === undefined ? null : files.derived(packageAt, manifest);
}
