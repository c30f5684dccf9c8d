import { realpath, stat } from 'node:fs/promises';
import { resolve } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { escapePath, glob, isDynamicPattern } from 'tinyglobby';
import { ConfigError } from '../core/errors.js';
import { isCredentials, isProse } from '../core/file-kinds.js';
import { matchGlobs, type PathTest } from '../core/globs.js';
import { MAX_SPEC_BYTES } from '../core/limits.js';
import { flatMapAsync } from '../core/group.js';
import { type FileContent, textOf, type Tree } from '../core/ports/repository.js';
import type { DraftSpec } from '../engine/inspection.js';
import { decode } from '../integrations/decode.js';
import { readFileContent } from '../integrations/read-file.js';
import { fromRoot, type Workspace } from './workspace.js';

export const STANDARD_INPUT = '-';
/** What the findings call a draft that has no file. */
export const UNSAVED = '<draft>';

interface Search {
  workspace: Workspace;
  isSpec: PathTest;
  /** With `--head`, the repository's files are these, and not those on disk. */
  tree?: Tree;
}

/** An empty draft would pass, and is more likely a broken pipe than a plan. */
export function draftOf(path: string, text: string | undefined): DraftSpec {
  if (text === undefined || Buffer.byteLength(text) > MAX_SPEC_BYTES) {
    throw new ConfigError(`${path} is not text of at most ${MAX_SPEC_BYTES / 1e6} MB.`);
  }
  if (text.trim() === '') throw new ConfigError(`${path} is empty, so there is nothing to check.`);
  return { path, text };
}

export async function readStandardInput(): Promise<DraftSpec> {
  return draftOf(UNSAVED, textOf(decode(await buffer(process.stdin))));
}

async function readOutside(path: string): Promise<DraftSpec> {
  const file = await realpath(path).catch(() => path);
  const content: FileContent | undefined = isCredentials(file)
    ? { kind: 'withheld' }
    : await readFileContent(file, MAX_SPEC_BYTES);
  if (content) return draftOf(path, textOf(content));
  throw new ConfigError(
    `There is no file at ${path}, outside the repository. Check the path; for a pipe, give --spec -.`,
  );
}

/** From the repository's root; a path outside it is absolute. */
async function placed(workspace: Workspace, typed: string): Promise<string> {
  return (await fromRoot(workspace, typed)) ?? resolve(typed);
}

async function onDisk({ workspace }: Search, pattern: string): Promise<string[]> {
  const ignore = ['**/node_modules/**', '**/.git/**'];
  const options = { ignore, dot: true, followSymbolicLinks: false, expandDirectories: false };
  const files = (await glob(pattern, options)).filter(isProse).sort();
  return Promise.all(files.map((file) => placed(workspace, file)));
}

/** Null if the argument is neither a folder nor a glob. */
async function matching(
  search: Search,
  typed: string,
): Promise<{ paths: string[]; isFolder: boolean } | null> {
  const { workspace, tree } = search;
  const inside = await fromRoot(workspace, typed);
  if (tree && inside !== null) {
    if (tree.has(inside)) return null;
    const inFolder = tree.keys().filter((path) => inside === '' || path.startsWith(`${inside}/`));
    if (inFolder.length > 0) return { paths: inFolder.filter(isProse), isFolder: true };
    if (!isDynamicPattern(inside)) return null;
    return {
      paths: tree
        .keys()
        .filter(matchGlobs([inside]))
        .filter(isProse),
      isFolder: false,
    };
  }
  const stats = await stat(typed).catch(() => null);
  if (stats?.isDirectory()) {
    const folder = escapePath(await realpath(typed));
    return { paths: await onDisk(search, `${folder}/**`), isFolder: true };
  }
  if (stats || !isDynamicPattern(typed)) return null;
  return { paths: await onDisk(search, typed), isFolder: false };
}

/** A folder stands for its specs or, if it holds none, for its Markdown files. */
async function filesOf(search: Search, typed: string): Promise<string[]> {
  const matches = await matching(search, typed.replaceAll('\\', '/'));
  if (!matches) return [await placed(search.workspace, typed)];
  const { paths, isFolder } = matches;
  const choices = isFolder
    ? [paths.filter(search.isSpec), paths.filter((path) => /\.md$/i.test(path))]
    : [paths];
  const files = choices.find((choice) => choice.length > 0);
  if (files) return files;
  throw new ConfigError(`There is no document at ${typed}. Check the path.`);
}

/** What `--spec` names: files of the repository, and drafts that lie outside it. */
export async function findNamed(
  search: Search,
  typed: readonly string[],
): Promise<{ specs: string[]; drafts: DraftSpec[] }> {
  const files = [...new Set(await flatMapAsync(typed, (one) => filesOf(search, one)))];
  const isOutside = (path: string): boolean => resolve(path) === path;
  return {
    specs: files.filter((path) => !isOutside(path)),
    drafts: await Promise.all(files.filter(isOutside).map(readOutside)),
  };
}
