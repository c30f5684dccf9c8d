import type { Cache } from '../core/cache.js';
import { lazy, once } from '../core/once.js';
import { foldersAbove, isProgram } from '../core/paths.js';
import type { Grammars } from '../core/ports/grammars.js';
import { textOf } from '../core/ports/repository.js';
import type { PathIndex } from '../repo/path-index.js';
import type { Snapshot } from '../repo/snapshot.js';
import { languageOf } from './languages/index.js';
import type { Source } from './model.js';
import { readSource } from './read.js';

/** With more source files than this, nothing is searched for in all of them. */
export const MAX_SEARCHED_FILES = 10_000;

/** A longer file is nearly always generated, and takes seconds to parse. */
const MAX_PARSED_CHARACTERS = 300_000;

const VENDORED = /(^|\/)(node_modules|vendor|third_party|\.venv|venv|site-packages)\/|\.min\.js$/;

/** The files of a snapshot as code. What is asked for in one tick is read in one batch. */
export interface CodeFiles {
  index: PathIndex;
  paths(): readonly string[];
  /** The files at any depth in a folder, given with its closing slash. */
  under(folder: string): readonly string[];
  has(path: string): boolean;
  /** The files with this name, in any folder but those of other people's code. */
  named(name: string): readonly string[];
  /** The files with this name in the folders above `path`, nearest first. */
  above(path: string, name: string): string[];
  text(path: string): Promise<string | undefined>;
  /** Undefined if the file is absent, very long or no text, or its language has no grammar. */
  source(path: string): Promise<Source | undefined>;
  /** The text of every source file in any language; null past `MAX_SEARCHED_FILES`. */
  all(): Promise<ReadonlyMap<string, string> | null>;
  /** The source files that `within` accepts and whose text matches; null as for `all`. */
  search(pattern: RegExp, within?: (path: string) => boolean): Promise<string[] | null>;
  /** Computes something from these files once. `compute` is the key, so it must be a constant. */
  derived<Value>(compute: (files: CodeFiles, key: string) => Value, key?: string): Value;
}

export function codeFiles(snapshot: Snapshot, grammars: Grammars, cache: Cache): CodeFiles {
  const { entries, index } = snapshot;
  const text = once((path: string) => snapshot.text(path));
  const derivations = new Map<unknown, Map<string, unknown>>();

  const source = once(async (path: string) => {
    const known = languageOf(path);
    const entry = entries.get(path);
    if (!known || !entry) return undefined;
    const [content, parser] = await Promise.all([text(path), grammars(known.grammar)]);
    if (content === undefined || content.length > MAX_PARSED_CHARACTERS) return undefined;
    const read = (): Source => readSource(content, { language: known.language, parser });
    const isBlob = entry.kind === 'file' && entry.id !== null;
    return isBlob ? cache(`${known.grammar} ${entry.id}`, content.length, read) : read();
  });

  const all = lazy(async () => {
    const paths = entries.keys().filter((path) => isProgram(path) && !VENDORED.test(path));
    if (paths.length > MAX_SEARCHED_FILES) return null;
    const contents = await snapshot.readAvailable(paths);
    return new Map(paths.map((path) => [path, textOf(contents.get(path)) ?? '']));
  });

  const files: CodeFiles = {
    index,
    paths: () => entries.keys(),
    under: (folder) => entries.startingWith(folder),
    has: (path) => entries.has(path),
    named: (name) => index.endingIn(name).filter((path) => !VENDORED.test(path)),
    above: (path, name) =>
      foldersAbove(path)
        .map((folder) => folder + name)
        .filter((file) => entries.has(file))
        .reverse(),
    text,
    source,
    all,
    async search(pattern, within = () => true) {
      const texts = await all();
      if (!texts) return null;
      return [...texts].filter(([path, it]) => within(path) && pattern.test(it)).map(([p]) => p);
    },
    derived<Value>(compute: (files: CodeFiles, key: string) => Value, key = ''): Value {
      const known = derivations.get(compute) ?? new Map<string, unknown>();
      derivations.set(compute, known);
      if (!known.has(key)) known.set(key, compute(files, key));
      return known.get(key) as Value;
    },
  };
  return files;
}
