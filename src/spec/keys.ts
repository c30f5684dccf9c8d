import type { Item, Snippet, SpecDocument } from './spec.js';
import { eachLineOf, isMeant } from './steps.js';

const VARIABLE = /--[a-z][\w-]*/gi;
/** With a fallback after a comma, a missing variable does no harm. A name of two letters is a library's,
 * and `--token` a placeholder. */
const VARIABLE_USE = /\bvar\((?!--(?:token|name|var|x+)\))(--[a-z][\w-]{2,})\)/gi;
const VARIABLE_DEFINITION = /(--[a-z][\w-]*)["'\]]{0,2} ?:|["'](--[a-z][\w-]*)["']/gi;
/** Without such a word, `--force` is a flag. */
const ABOUT_STYLE = /\b(tokens?|colou?rs?|css|gradient|custom propert(y|ies))\b/i;
const STYLE_VALUE = /#[\da-f]{3,8}\b|\b(oklch|hsla?|rgba?)\(|\d(px|r?em|ms)\b/i;

/** With a default text after a comma, a missing key does no harm. */
const KEY_USE = /(?<![\w-])\$?t\(['"]([\w-]+[.:][\w.-]*\w)['"](?:\)|, ?\{(?!.*defaultValue))/g;
const LONE_KEY = /^[\w-]+(\.[\w-]+)+$/;
const ABOUT_KEYS = /\b(keys?|i18n|l10n|locales?|translations?)\b/i;
const ABOUT_WORDING = /\b(text|label|wording|reword)\b/i;
const REACH = 60;
const TAKES_FOR_GRANTED = /\b(existing|already|re-?use[sd]?|change|update|reword)\b/i;
const ADDS =
  /\b(add|creat|introduc|defin|declar|renam|replac|mov)\w*|\b(new|missing|no|not)\b|→|->/i;

/** A CSS variable or a locale key that a spec relies on. */
export interface KeyUse extends Item {
  name: string;
}

function matchesIn(snippet: Snippet, pattern: RegExp): KeyUse[] {
  if (snippet.text.search(pattern) < 0) return [];
  return eachLineOf(snippet).flatMap((it) =>
    Array.from(it.text.matchAll(pattern), ([whole, name = whole]) => ({ ...it, name })),
  );
}

function isLoneVariable({ form, text }: Snippet): boolean {
  return form === 'span' && /^--[a-z][\w-]*\w$/i.test(text);
}

export interface VariableUse extends KeyUse {
  /** It stands without `var()`, as a flag or a class's suffix does too. */
  isBare: boolean;
  /** It is in `var()`, or its sentence is about style. */
  isClaim: boolean;
}

export function variableUsesOf({ snippets }: SpecDocument): VariableUse[] {
  return snippets.filter(isMeant).flatMap((snippet) => {
    const isBare = isLoneVariable(snippet);
    return matchesIn(snippet, isBare ? VARIABLE : VARIABLE_USE).map((use) => ({
      ...use,
      isBare,
      isClaim: !isBare || ABOUT_STYLE.test(snippet.lead.replace(/`[^`]*`/g, '')),
    }));
  });
}

/** The variables that a document defines, gives a value or calls new. It errs towards more. */
export function newVariablesOf({ passages, snippets }: SpecDocument): [string, number][] {
  const defined = [...passages, ...snippets].flatMap(({ text, line }) =>
    Array.from(text.matchAll(VARIABLE_DEFINITION), (it): [string, number] => [
      it.slice(1).join(''),
      line,
    ]),
  );
  const announced = passages.flatMap(({ text, line }) => {
    const prose = text.replace(VARIABLE_USE, '');
    const names = ADDS.test(prose) || STYLE_VALUE.test(prose) ? prose.match(VARIABLE) : null;
    return names?.map((name): [string, number] => [name, line]) ?? [];
  });
  return [...defined, ...announced];
}

/** The keys that the spec's code translates, as in `t('cart.title')`. */
export function translatedKeysOf({ snippets }: SpecDocument): KeyUse[] {
  return snippets.filter(isMeant).flatMap((snippet) => matchesIn(snippet, KEY_USE));
}

/** Far off in a long paragraph, such a word is about something else. */
function isAboutKey(passage: string, name: string): boolean {
  const at = passage.indexOf(name);
  return ABOUT_KEYS.test(passage.slice(Math.max(0, at - REACH), at + name.length + REACH / 4));
}

/** Dotted names that the prose changes or calls existing. Not all of them are locale keys. */
export function existingKeysOf({ snippets, steps }: SpecDocument): KeyUse[] {
  const namesLocales = steps.some(({ text }) => ABOUT_KEYS.test(text));
  return snippets
    .filter((it) => isMeant(it) && it.form === 'span' && LONE_KEY.test(it.text))
    .filter(({ lead }) => TAKES_FOR_GRANTED.test(lead) && !ADDS.test(lead))
    .filter(
      ({ lead, text }) =>
        isAboutKey(lead, text) ||
        (text.split('.').length > 2 && (namesLocales || ABOUT_WORDING.test(lead))),
    )
    .map((span) => ({ ...span, name: span.text }));
}

/** The line that speaks of adding translations, which a spec need not spell out. */
export function lineAddingKeys(
  { passages, steps }: SpecDocument,
  isLocaleFile: (path: string) => boolean,
): number | undefined {
  return (
    passages.find(({ text }) => ABOUT_KEYS.test(text) && ADDS.test(text)) ??
    steps.find(({ action, text }) => action !== 'read' && isLocaleFile(text))
  )?.line;
}

/** The line that gives the key a text, or calls it new. */
export function lineAddingKey(
  { passages, snippets }: SpecDocument,
  key: string,
): number | undefined {
  const entry = `"${key.slice(key.lastIndexOf('.') + 1)}":`;
  const adds = (sentence: string): boolean => sentence.includes(key) && ADDS.test(sentence);
  return (
    passages.find(({ text }) => text.includes(key) && text.split(/[.;]\s|\s-\s/).some(adds)) ??
    snippets.find(({ text, lead }) => text.includes(entry) && ADDS.test(lead))
  )?.line;
}
