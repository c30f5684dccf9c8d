import { posix } from 'node:path';
import * as z from 'zod/mini';
import { folderOf } from '../../../core/paths.js';
import type { CodeFiles } from '../../files.js';
import { foreignIn, readJson, table } from '../../manifest.js';

/** Bounds the rounds of reading, and ends a cycle. */
const MAX_EXTENDS = 4;

const packageSchema = z.object({
  name: z.optional(z.string()),
  main: z.optional(z.unknown()),
  types: z.optional(z.unknown()),
  exports: z.optional(z.unknown()),
  scripts: table,
  dependencies: table,
  devDependencies: table,
  peerDependencies: table,
  optionalDependencies: table,
});

const configSchema = z.object({
  extends: z._default(z.union([z.string(), z.array(z.string())]), []),
  references: z._default(z.array(z.object({ path: z.string() })), []),
  compilerOptions: z._default(
    z.object({
      baseUrl: z.optional(z.string()),
      paths: z.optional(z.record(z.string(), z.array(z.string()))),
    }),
    {},
  ),
});

export interface NodePackage {
  path: string;
  name: string | undefined;
  scripts: string[];
  dependencies: string[];
  /** Those of others that it needs to run. */
  runtime: string[];
  /** The files that a subpath such as `.` or `./cart` may mean, from the repository's root. */
  entries(subpath: string): string[];
}

/** How a tsconfig.json maps specifiers to paths from the repository's root. */
export interface Aliases {
  baseUrl?: string;
  paths?: Record<string, string[]>;
  /** One of its files that was not read, and may have more. */
  unread?: string;
}

/** The targets of the most specific pattern that matches, with its `*` filled in. */
export function mapped(specifier: string, patterns: Record<string, string[]>): string[] {
  const matches = Object.entries(patterns).flatMap(([pattern, targets]) => {
    const [before = '', after] = pattern.split('*');
    const isMatch =
      after === undefined
        ? specifier === pattern
        : specifier.startsWith(before) && specifier.endsWith(after);
    const rest = specifier.slice(before.length, specifier.length - (after?.length ?? 0));
    return isMatch ? [{ before, targets: targets.map((it) => it.replace('*', () => rest)) }] : [];
  });
  return matches.sort((a, b) => b.before.length - a.before.length)[0]?.targets ?? [];
}

function stringsIn(value: unknown): string[] {
  if (typeof value === 'string') return [value];
  return typeof value === 'object' && value !== null ? Object.values(value).flatMap(stringsIn) : [];
}

/** Null if it is not a valid package.json. */
export function readPackage(path: string, text: string | undefined): NodePackage | null {
  const manifest = readJson(text, packageSchema);
  if (!manifest) return null;
  const { name, main, types, exports, scripts, ...tables } = manifest;
  const subpaths = Object.entries(exports ?? {}).filter(([key]) => key.startsWith('.'));
  const exported =
    subpaths.length > 0
      ? Object.fromEntries(subpaths.map(([key, value]) => [key, stringsIn(value)]))
      : { '.': stringsIn([exports, types, main]) };
  return {
    path,
    name,
    scripts: Object.keys(scripts),
    runtime: foreignIn(tables.dependencies),
    dependencies: Object.values(tables).flatMap(Object.keys),
    entries: (subpath) =>
      mapped(subpath, exported)
        // What is built is not committed, and usually mirrors `src`.
        .flatMap((it) => [
          it
            .replace(/^(\.\/)?(dist|build|lib|out)\/((src|esm|cjs|types)\/)?/, 'src/')
            .replace(/\.d\.ts$/, '.js'),
          it,
        ])
        .map((it) => posix.join(folderOf(path), it)),
  };
}

export async function packageAt(files: CodeFiles, path: string): Promise<NodePackage | null> {
  return readPackage(path, await files.text(path));
}

async function inherited(files: CodeFiles, path: string, depth: number): Promise<Aliases> {
  const config = readJson(await files.text(path), configSchema);
  if (!files.has(path)) return {};
  if (!config || depth > MAX_EXTENDS) return { unread: path };
  const beside = (relative: string): string => posix.join(folderOf(path), relative);
  // A project that only lists others, as Vite's does, has its aliases in those.
  const others = [
    ...config.references.map((it) => it.path).filter((it) => /^(\.\/)?[^/]+\.json$/.test(it)),
    config.extends,
  ].flat();
  const parents = await Promise.all(
    others.map((it) =>
      inherited(files, beside(it.endsWith('.json') ? it : `${it}.json`), depth + 1),
    ),
  );
  const { baseUrl: ownBase, paths: ownPaths } = config.compilerOptions;
  const baseUrl =
    ownBase === undefined ? parents.findLast((it) => it.baseUrl)?.baseUrl : beside(ownBase);
  const unread = parents.find((it) => it.unread)?.unread;
  if (!ownPaths) return { baseUrl, unread, paths: parents.findLast((it) => it.paths)?.paths };
  const fromRoot = (target: string): string => posix.join(baseUrl ?? folderOf(path), target);
  const paths = Object.entries(ownPaths).map(
    ([key, targets]) => [key, targets.map(fromRoot)] as const,
  );
  return { baseUrl, paths: Object.fromEntries(paths) };
}

export function aliasesAt(files: CodeFiles, path: string): Promise<Aliases> {
  return inherited(files, path, 0);
}
