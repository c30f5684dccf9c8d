import type { SpecDocument } from '../../domain/spec.js';

/** A name that a spec writes as code. Plain English that equals a name is none. */
export interface Mention {
  name: string;
  /** `Cart` in `Cart.total()`. */
  qualifier: string | null;
}

const WORD = /[\w$]+/g;
/** A run that may be a name, a chain of names, a path or a hyphenated word. */
const TOKEN = /[\w$][\w$./:#@-]*/g;
const CODE_SHAPE = /[a-z\d][A-Z]|[A-Z]{2}[a-z]{2}|[A-Za-z\d]_[A-Za-z\d]/;
const KIND = 'function|method|class|struct|interface|trait|enum|constant';
const KIND_BEFORE = new RegExp(`\\b(?:${KIND}|def|fn|func) $`, 'i');
const KIND_AFTER = new RegExp(`^ (?:${KIND})\\b`);
const CALL = /^\((?!e?s\))/;
const NEARBY = 12;

export function wordsOf(text: string): string[] {
  return text.match(WORD) ?? [];
}

/** `src/cart.rs::Cart::total` gives `Cart` and `total`; a path alone gives nothing. */
function chainOf(token: string, files: ReadonlySet<string>): string[] {
  const [first = '', ...others] = token.split(/[:#]+/);
  const isFile = first.includes('/') || files.has(first.replace(/\.$/, ''));
  const parts = isFile ? others : [first, ...others];
  if (parts.some((part) => /[/@]|\w-\w/.test(part))) return [];
  return parts.flatMap(wordsOf).filter((word) => !/^\d/.test(word));
}

function mentionsIn(
  text: string,
  files: ReadonlySet<string>,
  isCode: (word: string) => boolean,
): Mention[] {
  return [...text.matchAll(TOKEN)].flatMap(({ 0: token, index }) => {
    const chain = chainOf(token, files);
    const name = chain.at(-1);
    const before = text.slice(Math.max(0, index - NEARBY), index);
    const after = text.slice(index + token.length, index + token.length + NEARBY);
    const isMarked = CALL.test(after) || KIND_BEFORE.test(before) || KIND_AFTER.test(after);
    if (name === undefined || !(isMarked || chain.some(isCode))) return [];
    return { name, qualifier: chain.at(-2) ?? null };
  });
}

/** `fileName` and the spec's other files are not names: `auth.ts` says nothing of `auth()`. */
export function mentionsOf(document: SpecDocument, fileName: string): Mention[] {
  const files = new Set(
    [fileName, ...document.claims.map(({ text }) => text)].filter(hasExtension),
  );
  const mentions = [
    ...mentionsIn(document.text, files, (word) => CODE_SHAPE.test(word)),
    ...document.codeSpans.flatMap(({ text }) => mentionsIn(text, files, () => true)),
    ...document.codeBlocks.flatMap(({ text }) =>
      mentionsIn(text, files, (word) => /^[A-Z]/.test(word)),
    ),
  ];
  return [...new Map(mentions.map((one) => [`${one.qualifier ?? ''}.${one.name}`, one])).values()];
}

function hasExtension(name: string): boolean {
  return name.includes('.');
}
