import * as z from 'zod/mini';
import { readJson } from './manifest.js';

const LOCALE_FILE =
  /(^|\/)(_?locales?|i18n|l10n|langs?|messages|translations)\/.*\.(json|arb|ya?ml|po|properties|xlf)$/i;
/** The last two-letter code in a path, as in `en/common.json`, `pt-BR.json` or `app_zh.arb`. */
const LANGUAGE = /^(.*[/_.])[a-z]{2}(?:[-_][A-Z]\w{1,3})?(?=[/.])/;

/** What a file of translations has in common with those of the other languages; else null. */
export function localeGroupOf(path: string): string | null {
  return LOCALE_FILE.test(path) && LANGUAGE.test(path) ? path.replace(LANGUAGE, '$1*') : null;
}

function keysIn(value: unknown): string[] {
  if (typeof value !== 'object' || value === null) return [];
  return Object.entries(value).flatMap(([key, inner]) => [
    key,
    ...keysIn(inner).map((rest) => `${key}.${rest}`),
  ]);
}

/** The dotted path of each message and of each group of them. Null if the text is not JSON. */
export function readLocaleKeys(text: string | undefined): string[] | null {
  const messages = readJson(text, z.looseObject({}));
  return messages && keysIn(messages);
}
