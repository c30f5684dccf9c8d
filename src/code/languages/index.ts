import { posix } from 'node:path';
import { go } from './go.js';
import { java } from './java.js';
import { javascript } from './javascript.js';
import type { Language } from './language.js';
import { python } from './python.js';
import { rust } from './rust.js';
import { typescript } from './typescript.js';

/** The bundle gets the grammars that these name. */
export const LANGUAGES = [go, java, javascript, python, rust, typescript];

export function languageOf(path: string): { language: Language; grammar: string } | null {
  const extension = posix.extname(path).slice(1).toLowerCase();
  for (const language of LANGUAGES) {
    const grammar = new Map(Object.entries(language.grammars)).get(extension);
    if (grammar) return { language, grammar };
  }
  return null;
}
