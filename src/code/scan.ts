import { captured } from '../core/pattern.js';
import { wordsOf } from '../core/words.js';
import { CALLING_WORDS, DECLARING_WORDS } from '../vocabulary/code.js';

/** A declaration as it looks without a parser. */
export interface ScannedName {
  name: string;
  kind: keyof typeof DECLARING_WORDS;
  /** Where it starts in the text. */
  index: number;
}

function anyOf(words: string): string {
  return `(?:${wordsOf(words).join('|')})`;
}

/** The name is only looked at, since it may be a keyword too, as in `record struct Cart`. */
function afterKeyword(words: string): RegExp {
  return new RegExp(String.raw`\b${anyOf(words)}[ *]+(?:self\.)?(?=([\w$]+))`, 'g');
}

const TYPE = afterKeyword(DECLARING_WORDS.type);
const METHOD_START = String.raw`^[ \t]*(?!${anyOf(CALLING_WORDS)}\b)`;

const FORMS: [ScannedName['kind'], RegExp][] = [
  ['type', TYPE],
  ['function', afterKeyword(DECLARING_WORDS.function)],
  // `Future<void> save(`, and `save(cart) {`
  [
    'function',
    new RegExp(String.raw`${METHOD_START}(?:[\w<][\w<>,?[\]]{0,80} ){1,6}\*?([\w$]+)\(`, 'gm'),
  ],
  [
    'function',
    new RegExp(String.raw`${METHOD_START}([\w$]+)(?:<.{1,80}>)?\([^=\n]{0,300}\{[ \t]*$`, 'gm'),
  ],
  // `save(limit = 3): void {`
  [
    'function',
    new RegExp(
      String.raw`${METHOD_START}(?:\w+ ){0,3}([\w$]+)\([^()\n]{0,300}\): [^=\n]{1,100}\{[ \t]*$`,
      'gm',
    ),
  ],
  // `fun <T> File.save(`
  ['function', /\bfun [^=(\n]{1,200}[. ](\w+)\(/g],
  // `private save = (cart) =>`
  ['function', /^[ \t]*(?:\w+ ){0,3}([\w$]+) = (?:async )?\(.{0,300}=>/gm],
  ['value', afterKeyword(DECLARING_WORDS.value)],
  ['value', /\b(?:this|self)\.([\w$]+) ?(?::[^=\n]{1,80})?=(?!=)/g],
];

/** What a text seems to declare, in any language. */
export function scanDeclarations(text: string): ScannedName[] {
  return FORMS.flatMap(([kind, pattern]) =>
    Array.from(text.matchAll(pattern), ({ 1: name = '', index }) => ({ name, kind, index })),
  );
}

/** The types alone, which is far quicker. */
export function scanTypes(text: string): string[] {
  return captured(text, TYPE);
}

export function looksDeclared(text: string, name: string): boolean {
  const lines = text.includes(name) ? text.split('\n').filter((line) => line.includes(name)) : [];
  // Some styles put a space before a method's bracket.
  const code = lines.join('\n').replaceAll(`${name} (`, `${name}(`);
  return scanDeclarations(code).some((it) => it.name === name);
}
