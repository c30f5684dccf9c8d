import { existsSync, type Stats, statSync } from 'node:fs';
import { readdir, realpath } from 'node:fs/promises';
import { isAbsolute, posix, resolve } from 'node:path';
import { buffer } from 'node:stream/consumers';
import picomatch from 'picomatch';
import { ConfigError } from '../core/errors.js';
import { isCredentials, isProse } from '../core/file-kinds.js';
import { matchGlobs, type PathTest } from '../core/globs.js';
import { flatMapAsync } from '../core/group.js';
import { MAX_SPEC_BYTES } from '../core/limits.js';
import { type FileContent, textOf, type Tree } from '../core/ports/repository.js';
import type { DraftSpec } from '../facts/request.js';
import { decode } from '../integrations/decode.js';
import { readFileContent } from '../integrations/read-file.js';
import { fromRoot, listFiles, type Workspace } from './workspace.js';

export const STANDARD_INPUT = '-';
/** What the findings call a draft that has no file. */
export const UNSAVED = '<draft>';

interface SpecSearch {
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
    `There is no spec at ${path}, outside the repository. Check the path; for a pipe, give --spec -.`,
  );
}

/** From the repository's root; a path outside it is absolute. */
async function placed(workspace: Workspace, typed: string): Promise<string> {
  return (await fromRoot(workspace, typed)) ?? resolve(typed);
}

/** Git's listing spares walking through dependencies. A folder that git ignores is read from disk. */
async function filesUnder({ workspace, tree }: SpecSearch, folder: string): Promise<string[]> {
  const prefix = folder === '' ? '' : `${folder}/`;
  const onDisk = (path: string): Stats | undefined =>
    statSync(resolve(workspace.root, path), { throwIfNoEntry: false });
  if (tree && !isAbsolute(folder)) return tree.startingWith(prefix).toSorted();
  if (!onDisk(folder)?.isDirectory()) return [];
  const listed = isAbsolute(folder)
    ? []
    : await listFiles(workspace, '--cached', '--others', '--', folder || '.');
  const walk = async (): Promise<string[]> =>
    (await readdir(resolve(workspace.root, folder), { recursive: true })).map((it) => prefix + it);
  const paths = listed.length > 0 ? listed : await walk();
  return paths.filter((path) => isProse(path) && onDisk(path)?.isFile()).sort();
}

/** A folder stands for its specs or, if it holds none, for its Markdown files. */
async function filesOf(search: SpecSearch, typed: string): Promise<string[]> {
  const { workspace, tree, isSpec } = search;
  const path = await placed(workspace, typed);
  const inFolder = await filesUnder(search, path);
  const specs = inFolder.filter(isSpec);
  const named = specs.length > 0 ? specs : inFolder.filter((it) => /\.md$/i.test(it));
  if (named.length > 0) return named;

  const { base, glob } = picomatch.scan(typed.replaceAll('\\', '/'));
  if (glob === '' || tree?.has(path) || existsSync(typed)) return [path];
  const folder = await placed(workspace, base);
  const matches = matchGlobs([glob]);
  const files = (await filesUnder(search, folder)).filter(
    (it) => isProse(it) && matches(posix.relative(folder, it)),
  );
  if (files.length > 0) return files;
  throw new ConfigError(`No document matches ${typed}. Check the glob.`);
}

/** What `--spec` names: files of the repository, and drafts that lie outside it. */
export async function findNamed(
  search: SpecSearch,
  typed: readonly string[],
): Promise<{ specs: string[]; drafts: DraftSpec[] }> {
  const files = [...new Set(await flatMapAsync(typed, (one) => filesOf(search, one)))];
  return {
    specs: files.filter((path) => !isAbsolute(path)),
    drafts: await Promise.all(files.filter((path) => isAbsolute(path)).map(readOutside)),
  };
}
