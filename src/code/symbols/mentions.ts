import type { SpecDocument } from '../../spec/spec.js';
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
  if (/^[a-z]+\.?$/i.test(token)) return wordsOf(token);
  if (token.includes('/') && !/[:#]/.test(token)) return [];
  const [first = '', ...others] = token.split(/[:#]+/);
  const isFile = first.includes('/') || FILE_NAME.test(first);
  const parts = isFile ? others : [first, ...others];
  if (parts.some((part) => /[/@]|\w-\w/.test(part))) return [];
  return parts.flatMap(wordsOf).filter((word) => !/^\d/.test(word));
}

interface Token {
  chain: string[];
  before: string;
  after: string;
}

/** A reason to take a token for a name. */
type Sign = (token: Token) => boolean;

function shaped(shape: RegExp): Sign {
  return ({ chain, before }) =>
    chain.some((word) => shape.test(word)) && !ROUTE_OR_FLAG.test(before);
}

const isCalled: Sign = ({ after }) => CALL.test(after);
const hasKind: Sign = ({ before, after }) => KIND_BEFORE.test(before) || KIND_AFTER.test(after);

function tokensIn(text: string): Token[] {
  const tokens: Token[] = [];
  for (const { 0: written, index } of text.matchAll(TOKEN)) {
    const chain = chainOf(written);
    if (chain.length === 0) continue;
    const end = index + written.length;
    const before = text.slice(Math.max(0, index - NEARBY), index);
    tokens.push({ chain, before, after: text.slice(end, end + NEARBY) });
  }
  return tokens;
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
  const add = (tokens: Token[], signs: Sign[], { incidental }: { incidental: boolean }): void => {
    for (const { chain } of tokens.filter((token) => signs.some((sign) => sign(token)))) {
      const [name, qualifier = null] = chain.toReversed();
      if (name) mentions.set(`${qualifier ?? ''}.${name}`, { name, qualifier, incidental });
    }
  };
  const prose = tokensIn(withoutBlocks(document));
  add(prose, [hasKind, shaped(COMPOUND_NAME)], { incidental: true });
  for (const { text } of document.codeBlocks) {
    add(tokensIn(text), [isCalled, hasKind, shaped(VARIABLE_NAME), shaped(CAPITALISED)], {
      incidental: true,
    });
  }
  for (const { text } of document.codeSpans) {
    // In `npm run build`, as in prose, a plain word among others is no name.
    const shape = /\w \w/.test(text) ? CAPITALISED : /./;
    add(tokensIn(text), [isCalled, hasKind, shaped(shape)], { incidental: false });
  }
  add(prose, [isCalled, shaped(VARIABLE_NAME)], { incidental: false });
  return [...mentions.values()];
}
