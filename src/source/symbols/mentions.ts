import type { SpecDocument } from '../../domain/spec.js';
import { wordsOf } from '../words.js';

/** A name that a spec writes as code. Plain English that equals a name is none. */
export interface Mention {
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

/** `src/cart.rs::Cart::total` gives `Cart` and `total`; a path alone gives nothing. */
function chainOf(token: string): string[] {
  const [first = '', ...others] = token.split(/[:#]+/);
  const isFile = first.includes('/') || FILE_NAME.test(first);
  const parts = isFile ? others : [first, ...others];
  if (parts.some((part) => /[/@]|\w-\w/.test(part))) return [];
  return parts.flatMap(wordsOf).filter((word) => !/^\d/.test(word));
}

/** The chains that are called, are said to be a function or the like, or have one of the shapes. */
function chainsIn(text: string, shapes: RegExp[]): string[][] {
  return [...text.matchAll(TOKEN)].flatMap(({ 0: token, index }) => {
    const chain = chainOf(token);
    const before = text.slice(Math.max(0, index - NEARBY), index);
    const after = text.slice(index + token.length, index + token.length + NEARBY);
    if (CALL.test(after) || KIND_BEFORE.test(before) || KIND_AFTER.test(after)) return [chain];
    const hasShape = chain.some((word) => shapes.some((shape) => shape.test(word)));
    return hasShape && !ROUTE_OR_FLAG.test(before) ? [chain] : [];
  });
}

function withoutBlocks({ text, codeBlocks }: SpecDocument): string {
  const lines = text.split('\n');
  for (const block of codeBlocks) {
    lines.fill('', block.line - 1, block.line - 1 + block.text.split('\n').length);
  }
  return lines.join('\n');
}

export function mentionsOf(document: SpecDocument): Mention[] {
  const mentions = new Map<string, Mention>();
  const add = (text: string, shapes: RegExp[], { incidental }: { incidental: boolean }): void => {
    for (const chain of chainsIn(text, shapes)) {
      const [name, qualifier = null] = chain.toReversed();
      if (name) mentions.set(`${qualifier ?? ''}.${name}`, { name, qualifier, incidental });
    }
  };
  const prose = withoutBlocks(document);
  add(prose, [COMPOUND_NAME], { incidental: true });
  for (const { text } of document.codeBlocks) {
    add(text, [VARIABLE_NAME, CAPITALISED], { incidental: true });
  }
  for (const { text } of document.codeSpans) {
    // In `npm run build`, as in prose, a plain word among others is no name.
    add(text, /\w \w/.test(text) ? [CAPITALISED] : [/./], { incidental: false });
  }
  add(prose, [VARIABLE_NAME], { incidental: false });
  return [...mentions.values()];
}
