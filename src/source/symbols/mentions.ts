import type { SpecDocument } from '../../domain/spec.js';
import { wordsOf } from '../words.js';

/** A name that a spec writes as code. Plain English that equals a name is none. */
export interface Mention {
  name: string;
  /** `Cart` in `Cart.total()`. */
  qualifier: string | null;
  /** Only a code block has it, among much that is incidental. */
  inSample: boolean;
}

/** A run that may be a name, a chain of names, a path or a hyphenated word. */
const TOKEN = /[\w$][\w$./:#@-]*/g;
const CODE_SHAPE = /[a-z\d][A-Z]|[A-Z]{2}[a-z]{2}|[A-Za-z\d]_[A-Za-z\d]/;
const KIND_BEFORE = /\b(function|method|class|struct|trait|enum|def|fn|func) $/i;
const KIND_AFTER = /^\*{0,2} (function|method|class|struct|trait|enum)\b/;
/** "user(s)" is no call. */
const CALL = /^\((?!e?s\))/;
const NEARBY = 12;

/** `src/cart.rs::Cart::total` gives `Cart` and `total`; a path alone gives nothing. */
function chainOf(token: string, files: ReadonlySet<string>): string[] {
  const [first = '', ...others] = token.split(/[:#]+/);
  const isFile = first.includes('/') || files.has(first.replace(/\.$/, ''));
  const parts = isFile ? others : [first, ...others];
  if (parts.some((part) => /[/@]|\w-\w/.test(part))) return [];
  return parts.flatMap(wordsOf).filter((word) => !/^\d/.test(word));
}

function chainsIn(text: string, files: ReadonlySet<string>, shape: RegExp): string[][] {
  return [...text.matchAll(TOKEN)].flatMap(({ 0: token, index }) => {
    const chain = chainOf(token, files);
    const before = text.slice(Math.max(0, index - NEARBY), index);
    const after = text.slice(index + token.length, index + token.length + NEARBY);
    const isMarked = CALL.test(after) || KIND_BEFORE.test(before) || KIND_AFTER.test(after);
    return isMarked || chain.some((word) => shape.test(word)) ? [chain] : [];
  });
}

function withoutBlocks({ text, codeBlocks }: SpecDocument): string {
  const lines = text.split('\n');
  for (const block of codeBlocks) {
    lines.fill('', block.line - 1, block.line - 1 + block.text.split('\n').length);
  }
  return lines.join('\n');
}

/** `fileName` and the spec's other files are not names: `auth.ts` says nothing of `auth()`. */
export function mentionsOf(document: SpecDocument, fileName: string): Mention[] {
  const claimed = document.claims
    .map(({ text }) => text)
    .filter((text) => /\.[a-z]{1,4}$/.test(text));
  const files = new Set([fileName, ...claimed]);
  const mentions = new Map<string, Mention>();
  const add = (text: string, shape: RegExp, inSample: boolean): void => {
    for (const chain of chainsIn(text, files, shape)) {
      const [name, qualifier = null] = chain.toReversed();
      if (name) mentions.set(`${qualifier ?? ''}.${name}`, { name, qualifier, inSample });
    }
  };
  for (const { text } of document.codeBlocks) add(text, /^[A-Z]|[a-z\d][A-Z]|\w_\w/, true);
  for (const { text } of document.codeSpans) add(text, /./, false);
  add(withoutBlocks(document), CODE_SHAPE, false);
  return [...mentions.values()];
}
