import { posix } from 'node:path';
import { csharp } from './csharp.js';
import { go } from './go/index.js';
import { java } from './java.js';
import { javascript } from './javascript/index.js';
import { kotlin } from './kotlin.js';
import type { Language } from './language.js';
import { php } from './php.js';
import { python } from './python/index.js';
import { ruby } from './ruby.js';
import { rust } from './rust/index.js';

/** The bundle gets the grammars that these name. */
export const LANGUAGES = [csharp, go, java, javascript, kotlin, php, python, ruby, rust];

export interface KnownLanguage {
  language: Language;
  grammar: string;
}

const BY_EXTENSION = new Map(
  LANGUAGES.flatMap((language) =>
    Object.entries(language.grammars).map(([extension, grammar = '']) => [
      extension,
      { language, grammar },
    ]),
  ),
);

/** The names that a code block may have for a language, where they are not its extension. */
const EXTENSIONS: Partial<Record<string, string>> = {
  ...Object.fromEntries(LANGUAGES.flatMap(({ tags = {} }) => Object.entries(tags))),
  ...{ 'c++': 'cpp', elixir: 'ex', erlang: 'erl', haskell: 'hs', clojure: 'clj', fsharp: 'fs' },
  ...{ bash: 'sh', shell: 'sh', jsonc: 'json', markdown: 'md', yaml: 'yml' },
};

export function languageOf(path: string): KnownLanguage | null {
  return BY_EXTENSION.get(posix.extname(path).slice(1).toLowerCase()) ?? null;
}

/** By the word after a code block's opening fence. */
export function extensionTagged(tag: string): string {
  return Object.hasOwn(EXTENSIONS, tag) ? (EXTENSIONS[tag] ?? tag) : tag;
}

export function languageTagged(tag: string): KnownLanguage | null {
  return BY_EXTENSION.get(extensionTagged(tag)) ?? null;
}

/** A block that is tagged `ts` needs the grammar of its `.tsx` file. */
export function languageOfListing({
  language,
  files,
}: {
  language: string;
  files: string[];
}): KnownLanguage | null {
  const tagged = languageTagged(language);
  const ofFiles = files.map(languageOf);
  if (!tagged) return language === '' && files.length === 1 ? (ofFiles[0] ?? null) : null;
  return ofFiles.find((it) => it?.grammar === 'tsx') ?? tagged;
}
