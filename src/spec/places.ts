import type { Span } from '../core/concern.js';
import { escapePattern } from '../core/pattern.js';
import type { Item, SpecDocument } from './spec.js';

const NUMBER = /^\d+$/;
const PLAIN_WORD = /^\p{L}\p{Ll}*$/u;

/** A number as a cited line; anything else as a whole name, and not a part of a longer one. */
function patternOf(text: string): RegExp {
  if (NUMBER.test(text)) return new RegExp(`(?<=:|\\bL|[Ll]ine )${text}(?!\\w|[-–.,:]L?\\d)`, 'g');
  // A colon joins the parts of a script's name, but ends a file's.
  const joiner = text.includes('.') ? '[.-]' : '[:-]';
  const inName = '\\p{L}\\d_/\\\\';
  return new RegExp(
    `(?<![${inName}]|\\w${joiner})${escapePattern(text)}(?![${inName}]|${joiner}\\w)`,
    'gu',
  );
}

function isInCode(content: string, index: number): boolean {
  return content.slice(0, index).split('`').length % 2 === 0;
}

/** Where these lines hold the text. A number or a plain word may mean something else, so it must be alone. */
export function spansOf(
  { lines }: SpecDocument,
  { line, endLine }: Pick<Item, 'line' | 'endLine'>,
  text: string,
): Span[] {
  const pattern = patternOf(text);
  const isWord = PLAIN_WORD.test(text);
  const spans = lines.slice(line - 1, endLine).flatMap((content, offset) =>
    Array.from(content.matchAll(pattern), ({ index }) => index)
      .filter((index) => !isWord || !content.includes('`') || isInCode(content, index))
      .map((index) => ({
        line: line + offset,
        start_column: index + 1,
        end_column: index + 1 + text.length,
      })),
  );
  return spans.length > 1 && (isWord || NUMBER.test(text)) ? [] : spans;
}
