import type { CitedCode, CitedLines } from '../spec.js';
import { type NameToken, phraseOf, type Token } from '../words/token.js';

const SYMBOL = /^(?:[\w$]+(?:\.|::|#))*([A-Za-z_$][\w$]*)(\([^()]*\)(?: ?(?::|->) .+)?)?$/;
const IDENTIFIER = /^(_?[a-z]+([A-Z]|_[a-z])|[A-Z][a-z]+[A-Z][a-z])\w*$/;
/** The name of a command or a rule, which its code need not spell out. */
const PLAIN_WORDS = /^[a-z]+([- ][a-z]+){2,}$/;
const MAX_CODE_LENGTH = 300;
const REACH = 7;

const LINES_AFTER = /^(?:[(,] )?(?:at |on )?(?:lines? |l)(\d+)(?:(?:[-–]l?| — | to )(\d+))?(?: |$)/;
const LINES_BEFORE = /(?:^| )lines? (\d+)(?:[-–](\d+))? (?:of|in)$/;

/** "`total()` in", "the `total` function of", "`total()` (" */
const CODE_BEFORE =
  /(?:^|(\S+) )(?:the call |the |existing |current )*(function |method )?¤ (function |method |helper |call )?(?:\( )?(?:(?:is |are )?(?:defined |declared |located |found )|lives |is )?(?:in|at|of|from|\()$/;
/** "(`total()`)", "defines `total()`", ", update `total()`" */
const CODE_AFTER =
  /^(?:\) |s )?(?:([(:—→,])(?= (?:the )?(?:function |method )?¤)|(?:[,:—] )?(?:currently |already )?(contains|holds|has|defines|exports|reads|says|is|calls|modify|update|change|fix|refactor|extend|remove|delete|rename))?(?: ?:)? ?(?:the )?(function |method )?¤( function| method)?/;
/** After these, code is what the spec brings in, not what it found. */
const PROPOSES = /^(to|with|into|as|new|an?|→|by|call|use|using|calling|invoke|import|add|for)$/;

export function symbolName(code: string): string | null {
  return code.length > MAX_CODE_LENGTH ? null : (SYMBOL.exec(code)?.[1] ?? null);
}

/** In camel or snake case, a word is code and not prose. */
export function isIdentifier(code: string): boolean {
  return IDENTIFIER.test(code);
}

/** `a.ts:40`, "`a.ts` (lines 40-52)" or "line 40 of `a.ts`". */
export function citedLines(
  tokens: readonly Token[],
  at: number,
  name: NameToken,
): CitedLines | null {
  if (name.name.lines) return name.name.lines;
  const before = phraseOf(tokens.slice(Math.max(0, at - REACH), at));
  const after = phraseOf(tokens.slice(at + 1, at + REACH));
  const [, first, last] = LINES_AFTER.exec(after) ?? LINES_BEFORE.exec(before) ?? [];
  if (first === undefined) return null;
  const text = `${name.text}:${first}${last === undefined ? '' : `-${last}`}`;
  return { text, first: Number(first), last: Number(last ?? first) };
}

/** The code that stands right beside a name, as what the file holds. */
export function citedCode(tokens: readonly Token[], at: number, name: NameToken): CitedCode | null {
  const { symbol } = name.name;
  if (symbol !== null) {
    const asserted = /::|\)$/.test(name.text) || isIdentifier(symbol);
    return { text: symbol, name: symbolName(symbol), asserted };
  }
  const before = tokens.slice(Math.max(0, at - REACH), at);
  return codeBefore(before) ?? codeAfter(tokens.slice(at + 1, at + REACH)) ?? codeLeading(before);
}

function codeBefore(tokens: Token[]): CitedCode | null {
  const code = tokens.findLast(({ kind }) => kind === 'code');
  const match = code && CODE_BEFORE.exec(phraseOf(tokens));
  if (!match || PROPOSES.test(match[1] ?? '')) return null;
  const isChanged = /^(modify|update|change|fix|refactor|extend|rename)$/.test(match[1] ?? '');
  return citation(
    code.text,
    isFunction(code.text, match[0]) || (isChanged && isIdentifier(code.text)),
  );
}

/** "`total()` — `a.ts:40`" may as well list what is to be added. */
function codeLeading(tokens: Token[]): CitedCode | null {
  const [code] = tokens;
  return code?.kind === 'code' && /^¤ [—:]$/.test(phraseOf(tokens))
    ? citation(code.text, false)
    : null;
}

function codeAfter(tokens: Token[]): CitedCode | null {
  const code = tokens.find(({ kind }) => kind === 'code');
  const match = code && CODE_AFTER.exec(phraseOf(tokens));
  if (!match) return null;
  const isStated = match[2] !== undefined;
  const isQuotation = /^(contains|holds|reads|says|is)$/.test(match[2] ?? '');
  const isApposed = match[1] === '(' || match[1] === undefined;
  return citation(
    code.text,
    isQuotation || ((isStated || isApposed) && isFunction(code.text, match[0])),
  );
}

function isFunction(code: string, phrase: string): boolean {
  // With its result's type, it is as often the signature of what is to be written.
  const isTakenFrom = code.includes('(') && phrase.endsWith('from');
  return (
    symbolName(code) !== null &&
    (code.endsWith(')') || /function|method/.test(phrase) || isTakenFrom)
  );
}

function citation(text: string, asserted: boolean): CitedCode | null {
  if (text.length > MAX_CODE_LENGTH || (!asserted && PLAIN_WORDS.test(text))) return null;
  return { text, name: symbolName(text), asserted };
}
