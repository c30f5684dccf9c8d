import { wordsOf } from '../core/words.js';
import type { SpecDocument } from './spec.js';

/** A name that a spec writes as code. Plain English that equals a name is none. */
export interface CodeName {
  name: string;
  /** `Cart` in `Cart.total()`. */
  qualifier: string | null;
  /** It counts only if it is a symbol: a code sample or a product's name need not be about the file. */
  incidental: boolean;
}

/** A run that may be a name, a chain of names, a path or a hyphenated word. */
const TOKEN = /[\w$][\w$./:#@-]*/g;
const VARIABLE_NAME = /^[_$]?[a-z][a-z\d]*[A-Z]|[A-Za-z\d]_[A-Za-z\d]/;
const COMPOUND_NAME = /[a-z\d][A-Z]|[A-Z]{2}[a-z]{2}/;
const CAPITALISED = /^[A-Z]/;
const KIND_BEFORE = /\b(function|method|class|struct|trait|enum|def|fn|func) $/i;
const KIND_AFTER = /^\*{0,2} (function|method|class|struct|trait|enum)\b/;
/** "user(s)" is no call. */
const CALL = /^\((?!e?s\))/;
/** `auth.ts` says nothing of `auth()`. */
const FILE_NAME =
  /\.([cm]?[jt]sx?|pyi?|go|rs|java|kt|rb|cs|php|vue|md|json|ya?ml|toml|sql|css|html|sh)\.?$/;
const ROUTE_OR_FLAG = /[/-]$/;
const NEARBY = 12;
const LITERAL = /^(?:[A-Z]{3,7} )?["']?((?=.*[a-z])[\w/:.-]{0,80}[/:-][\w/:.-]{2,80})["']?$/;

/** `src/cart.rs::Cart::total` gives `Cart` and `total`; a path alone gives nothing. */
function chainOf(token: string): string[] {
  if (/^[a-z]+\.?$/i.test(token)) return wordsOf(token);
  if (token.includes('/') && !/[:#]/.test(token)) return [];
  const [first = '', ...others] = token.split(/[:#]+/);
  const isFile = first.includes('/') || FILE_NAME.test(first);
  const parts = isFile ? others : [first, ...others];
  if (parts.some((part) => /[/@]|\w-\w/.test(part))) return [];
  return parts.flatMap(wordsOf).filter((word) => !/^\d/.test(word));
}

/** The names in the text that are called, are given a kind, or have one of the shapes. */
function namesIn(text: string, shapes: RegExp[], certainty: 'incidental' | 'meant'): CodeName[] {
  return [...text.matchAll(TOKEN)].flatMap(({ 0: written, index }) => {
    const chain = chainOf(written);
    const [name, qualifier = null] = chain.toReversed();
    if (!name) return [];
    const before = text.slice(Math.max(0, index - NEARBY), index);
    const after = text.slice(index + written.length, index + written.length + NEARBY);
    const isShaped = chain.some((word) => shapes.some((shape) => shape.test(word)));
    const isName = CALL.test(after) || (isShaped && !ROUTE_OR_FLAG.test(before));
    if (!isName && !KIND_BEFORE.test(before) && !KIND_AFTER.test(after)) return [];
    return { name, qualifier, incidental: !isName || certainty === 'incidental' };
  });
}

export function codeNamesOf({ passages, snippets }: SpecDocument): CodeName[] {
  const prose = passages.map(({ text }) => text).join('\n');
  const names = [
    ...namesIn(prose, [COMPOUND_NAME], 'incidental'),
    ...namesIn(prose, [VARIABLE_NAME], 'meant'),
    // In `npm run build`, as in prose, a plain word among others is no name.
    ...snippets.flatMap(({ form, text }) =>
      form === 'span'
        ? namesIn(text, [/\w \w/.test(text) ? CAPITALISED : /./], 'meant')
        : namesIn(text, [VARIABLE_NAME, CAPITALISED], 'incidental'),
    ),
  ].sort((one, other) => Number(other.incidental) - Number(one.incidental));
  return [...new Map(names.map((it) => [`${it.qualifier ?? ''}.${it.name}`, it])).values()];
}

/** Routes, flags and the like, in backticks. */
export function literalsOf({ snippets }: SpecDocument): string[] {
  return [...new Set(snippets.flatMap(({ text }) => LITERAL.exec(text)?.[1] ?? []))];
}
