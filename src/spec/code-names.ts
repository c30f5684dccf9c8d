import { groupBy } from '../core/group.js';
import { wordsOf } from '../core/words.js';
import { KEYWORDS, PLAIN_WORDS } from '../vocabulary/code.js';
import { splitAtCode } from './markdown/code-spans.js';
import type { Item, Passage, Snippet, SpecDocument } from './spec.js';
import { isMeant } from './steps.js';

/** A name that a spec writes as code. Plain English that equals a name is none. */
export interface CodeName {
  name: string;
  /** `Cart` in `Cart.total()`. */
  qualifier: string | null;
  /** It counts only if it is a symbol: a code sample or a product's name need not be about the file. */
  incidental: boolean;
  /** Where it is written. */
  items: Item[];
}

/** A run that may be a name, a chain of names, a path or a hyphenated word. */
const TOKEN = /[\w$][\w$./:#@-]*/g;
const VARIABLE_NAME = /^[_$]?[a-z][a-z\d]*[A-Z]|[A-Za-z\d]_[A-Za-z\d]/;
const COMPOUND_NAME = /[a-z\d][A-Z]|[A-Z]{2}[a-z]{2}/;
const CAPITALISED = /^[A-Z]/;
const KIND = /(function|method|class|struct|trait|enum|def|fn|func)\b/i;
const KIND_BEFORE = new RegExp(`\\b${KIND.source} $`, 'i');
const KIND_AFTER = /^\*{0,2} (function|method|class|struct|trait|enum)\b/;
/** "user(s)" is no call. */
const CALL = /^\((?!e?s\))/;
/** `auth.ts` says nothing of `auth()`. */
const FILE_NAME =
  /\.([cm]?[jt]sx?|pyi?|go|rs|java|kt|rb|cs|php|vue|md|json|ya?ml|toml|sql|css|html|sh)\.?$/;
const ROUTE_OR_FLAG = /[/-]$/;
const NEARBY = 12;
const LITERAL = /^(?:[A-Z]{3,7} )?["']?((?=.*[a-z])[\w/:.-]{0,80}[/:-][\w/:.-]{2,80})["']?$/;
const ELISION = /^(?:@@|---).*|^\W{0,40}(?:\.{3}|…)(?![\w$]).*/m;
const SHELL = /^((ba|z)?sh|shell|console)$/;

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
function namesIn(text: string, item: Item, shapes: RegExp[], isSample: boolean): CodeName[] {
  return [...text.matchAll(TOKEN)].flatMap(({ 0: written, index }) => {
    const chain = chainOf(written);
    const [name, owner] = chain.toReversed();
    if (!name || KEYWORDS.has(name)) return [];
    const before = text.slice(Math.max(0, index - NEARBY), index);
    const after = text.slice(index + written.length, index + written.length + NEARBY);
    const qualifier = owner && !KEYWORDS.has(owner) && !PLAIN_WORDS.has(owner) ? owner : null;
    const isCalled = CALL.test(after);
    if (PLAIN_WORDS.has(name) && !CAPITALISED.test(qualifier ?? '') && (isSample || !isCalled))
      return [];
    const isShaped = chain.some((word) => shapes.some((shape) => shape.test(word)));
    const isName = isCalled || (isShaped && !ROUTE_OR_FLAG.test(before));
    if (!isName && !KIND_BEFORE.test(before) && !KIND_AFTER.test(after)) return [];
    return { name, qualifier, incidental: !isName || isSample, items: [item] };
  });
}

function namesInProse(passage: Passage): CodeName[] {
  const prose = splitAtCode(passage.text)
    .map(({ isCode, text }) => (isCode ? '`' : text))
    .join('');
  // Most prose is plain English, and need not be read word by word.
  if (!/[(_]/.test(prose) && !COMPOUND_NAME.test(prose) && !KIND.test(prose)) return [];
  return [
    ...namesIn(prose, passage, [COMPOUND_NAME], true),
    ...namesIn(prose, passage, [VARIABLE_NAME], false),
  ];
}

function namesInCode(snippet: Snippet): CodeName[] {
  const { text, form } = snippet;
  if (form !== 'span') return namesIn(text, snippet, [VARIABLE_NAME, CAPITALISED], true);
  // In `npm run build`, as in prose, a plain word among others is no name.
  return namesIn(text, snippet, [/\w \w/.test(text) ? CAPITALISED : /./], false);
}

function isStated({ mood }: Item): boolean {
  return mood !== 'hypothetical';
}

export function codeNamesOf(
  { passages, snippets }: Pick<SpecDocument, 'passages' | 'snippets'>,
  counts = isStated,
): CodeName[] {
  const names = [
    ...passages.filter(counts).flatMap(namesInProse),
    ...snippets.filter(counts).flatMap(namesInCode),
  ];
  const groups = groupBy(names, ({ name, qualifier }) => `${qualifier ?? ''}.${name}`);
  return [...groups.values()].flatMap((same) =>
    same.slice(0, 1).map((first) => ({
      ...first,
      incidental: same.every(({ incidental }) => incidental),
      items: same.flatMap(({ items }) => items),
    })),
  );
}

/** Routes, flags and the like, in backticks. */
export function literalsOf({ snippets }: SpecDocument): string[] {
  const spans = snippets.filter((snippet) => snippet.form === 'span' && isStated(snippet));
  return [...new Set(spans.flatMap(({ text }) => LITERAL.exec(text)?.[1] ?? []))];
}

/** The unbroken runs of code in its blocks, and a diff's old side. Any may be a quotation. */
export function excerptsOf({ snippets }: SpecDocument): string[] {
  return snippets
    .filter(
      (snippet) => snippet.form !== 'span' && isMeant(snippet) && !SHELL.test(snippet.language),
    )
    .flatMap(({ text, language }) =>
      (language === 'diff' ? text.replace(/^\+.*\n?|^[- ](?!--)/gm, '') : text).split(ELISION),
    );
}
