import { posix } from 'node:path';
import { extensionTagged } from '../../core/languages.js';
import { csharp } from './csharp/index.js';
import { dart } from './dart/index.js';
import { go } from './go/index.js';
import { javascript } from './javascript/index.js';
import { java } from './jvm/java.js';
import { kotlin } from './jvm/kotlin.js';
import type { Language } from './language.js';
import { php } from './php/index.js';
import { python } from './python/index.js';
import { ruby } from './ruby.js';
import { rust } from './rust/index.js';

/** The bundle gets the grammars that these name. */
export const LANGUAGES = [csharp, dart, go, java, javascript, kotlin, php, python, ruby, rust];

export interface KnownLanguage {
  language: Language;
  grammar: string | null;
}

const BY_EXTENSION = new Map(
  LANGUAGES.flatMap((language) =>
    Object.entries(language.grammars).map(([extension, grammar = null]) => [
      extension,
      { language, grammar },
    ]),
  ),
);

export function languageOf(path: string): KnownLanguage | null {
  return BY_EXTENSION.get(posix.extname(path).slice(1).toLowerCase()) ?? null;
}

/** A block that is tagged `ts` needs the grammar of its `.tsx` file. */
export function languageOfListing({
  language,
  files,
}: {
  language: string;
  files: string[];
}): KnownLanguage | null {
  const tagged = BY_EXTENSION.get(extensionTagged(language));
  const ofFiles = files.map(languageOf);
  if (!tagged) return language === '' && files.length === 1 ? (ofFiles[0] ?? null) : null;
  return ofFiles.find((it) => it?.grammar === 'tsx') ?? tagged;
}
