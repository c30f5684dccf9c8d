import type { Parser } from 'web-tree-sitter';
import type { Cache } from '../core/cache.js';
import { isSourceCode, isVendored } from '../core/file-kinds.js';
import { lazy, once } from '../core/once.js';
import { foldersAbove } from '../core/paths.js';
import type { Grammars } from '../core/ports/grammars.js';
import { textOf } from '../core/ports/repository.js';
import type { PathIndex } from '../repo/path-index.js';
import type { Snapshot } from '../repo/snapshot.js';
import { type KnownLanguage, languageOf } from './languages/index.js';
import type { Source } from './model.js';
import { readSource } from './read.js';
import { noGrammar, type Skip, tooMany } from './skip.js';

/** With more source files than this, nothing is searched for in all of them. */
export const MAX_SEARCHED_FILES = 10_000;

/** A longer file is nearly always generated, and takes seconds to parse. */
const MAX_PARSED_CHARACTERS = 300_000;

/** A file that is too large to be kept at hand is still searched, up to this size. */
const MAX_SEARCHED_BYTES = 20_000_000;

export const ANY_NAME = 'names that may be anywhere';

/**
 * The files of a snapshot as code. What is asked for in one tick is read in one batch.
 * Where an answer is withheld because of a limit, `skip` has been told.
 */
export interface CodeFiles {
  index: PathIndex;
  skip: Skip;
  /** The same files for what is only a hint: no check is lost with it, so nothing is skipped. */
  quiet(): CodeFiles;
  parser(known: KnownLanguage): Promise<Parser | null>;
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
  /** The text of every source file in any language. Past `MAX_SEARCHED_FILES` it is null, and `purpose` is skipped. */
  all(purpose?: string): Promise<ReadonlyMap<string, string> | null>;
  /** The source files that `within` accepts and whose text matches. Null if they cannot all be read. */
  search(
    pattern: RegExp,
    within?: (path: string) => boolean,
    purpose?: string,
  ): Promise<string[] | null>;
  /** Computes something from these files once. `compute` is the key, so it must be a constant. */
  derived<Value>(compute: (files: CodeFiles, key: string) => Value, key?: string): Value;
}

/** What is read once, whoever asks. */
interface Contents {
  text: CodeFiles['text'];
  parsed(path: string): Promise<Source | 'no grammar' | 'too long' | undefined>;
  /** `large` are the files whose text is not among the `texts`. Null if there are too many. */
  sources(): Promise<{ texts: Map<string, string>; large: string[] } | null>;
  largeText: CodeFiles['text'];
}

function contentsOf(snapshot: Snapshot, grammars: Grammars, cache: Cache): Contents {
  const { entries } = snapshot;
  const text = once((path: string) => snapshot.text(path));
  return {
    text,
    parsed: once(async (path: string) => {
      const known = languageOf(path);
      const entry = entries.get(path);
      if (!known || !entry) return undefined;
      const { language, grammar } = known;
      const [content, parser] = await Promise.all([text(path), grammar && grammars(grammar)]);
      if (content === undefined || content.length > MAX_PARSED_CHARACTERS) return 'too long';
      if (language.patterns) return language.patterns.declarationsIn(content);
      if (!parser) return 'no grammar';
      const read = (): Source => readSource(content, { language, parser });
      const isBlob = entry.kind === 'file' && entry.id !== null;
      return isBlob ? cache(`${grammar} ${entry.id}`, content.length, read) : read();
    }),
    sources: lazy(async () => {
      const paths = entries.keys().filter((path) => isSourceCode(path) && !isVendored(path));
      if (paths.length > MAX_SEARCHED_FILES) return null;
      const contents = await snapshot.readAvailable(paths);
      return {
        texts: new Map(paths.map((path) => [path, textOf(contents.get(path)) ?? ''])),
        large: paths.filter((path) => contents.get(path)?.kind === 'too-large'),
      };
    }),
    largeText: once(async (path: string) =>
      textOf((await snapshot.read([path], MAX_SEARCHED_BYTES)).get(path)),
    ),
  };
}

function viewOf(snapshot: Snapshot, grammars: Grammars, contents: Contents, skip: Skip): CodeFiles {
  const { entries, index } = snapshot;
  const derivations = new Map<unknown, Map<string, unknown>>();

  const parser: CodeFiles['parser'] = async ({ grammar, language }) => {
    if (grammar === null) return null;
    const loaded = await grammars(grammar);
    if (!loaded) skip(...noGrammar(language.name));
    return loaded;
  };

  const source: CodeFiles['source'] = async (path) => {
    const parsed = await contents.parsed(path);
    const what = `what \`${path}\` declares`;
    const limit = MAX_PARSED_CHARACTERS.toLocaleString('en');
    if (parsed === 'no grammar') skip(...noGrammar(languageOf(path)?.language.name ?? path));
    else if (parsed === 'too long') skip(what, `It is not text of at most ${limit} characters.`);
    else if (parsed?.tooDeepAt)
      skip(what, `The statement at line ${parsed.tooDeepAt} is nested too deeply.`);
    return typeof parsed === 'string' ? undefined : parsed;
  };

  const all: CodeFiles['all'] = async (purpose = ANY_NAME) => {
    const texts = (await contents.sources())?.texts;
    if (!texts) skip(...tooMany(purpose, MAX_SEARCHED_FILES, 'source files'));
    return texts ?? null;
  };

  const search: CodeFiles['search'] = async (pattern, within = () => true, purpose = ANY_NAME) => {
    const texts = await all(purpose);
    if (!texts) return null;
    const found: string[] = [];
    for (const [path, it] of texts) if (within(path) && pattern.test(it)) found.push(path);
    for (const path of (await contents.sources())?.large.filter(within) ?? []) {
      const whole = await contents.largeText(path);
      if (whole === undefined) {
        skip(purpose, `\`${path}\` is not text of at most ${MAX_SEARCHED_BYTES / 1e6} MB.`);
        return null;
      }
      if (pattern.test(whole)) found.push(path);
    }
    return found;
  };

  const files: CodeFiles = {
    index,
    skip,
    quiet: lazy(() => viewOf(snapshot, grammars, contents, () => undefined)),
    parser,
    paths: () => entries.keys(),
    under: (folder) => entries.startingWith(folder),
    has: (path) => entries.has(path),
    named: (name) => index.endingIn(name).filter((path) => !isVendored(path)),
    above: (path, name) =>
      foldersAbove(path)
        .map((folder) => folder + name)
        .filter((file) => entries.has(file))
        .reverse(),
    text: contents.text,
    source,
    all,
    search,
    derived<Value>(compute: (files: CodeFiles, key: string) => Value, key = ''): Value {
      const known = derivations.get(compute) ?? new Map<string, unknown>();
      derivations.set(compute, known);
      if (!known.has(key)) known.set(key, compute(files, key));
      return known.get(key) as Value;
    },
  };
  return files;
}

export function codeFiles(
  snapshot: Snapshot,
  grammars: Grammars,
  cache: Cache,
  skip: Skip,
): CodeFiles {
  return viewOf(snapshot, grammars, contentsOf(snapshot, grammars, cache), skip);
}
