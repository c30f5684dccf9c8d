/** The whole lines that hold a quote, and the number of the first. */
export interface QuotedLines {
  line: number;
  text: string;
}

/** A shorter quote is in nearly every file, and so proves nothing. */
const MIN_QUOTE_LENGTH = 3;

/** Drops what a model changes as it copies: spacing, emphasis and the shape of quotation marks. */
function normalised(text: string): string {
  return text.replace(/[\s`*\u2060]+/g, '').replace(/["‘’“”]/g, "'");
}

function findPassage(text: string, quote: string): QuotedLines | undefined {
  const lines = text.split(/\r?\n/);
  const plainLines = lines.map(normalised);
  const wanted = normalised(quote);
  const start = plainLines.join('').indexOf(wanted);
  if (start < 0 || wanted.length < MIN_QUOTE_LENGTH) return undefined;
  let length = 0;
  const ends = plainLines.map((line) => (length += line.length));
  const first = ends.findIndex((end) => end > start);
  const last = ends.findIndex((end) => end >= start + wanted.length);
  const quoted = lines.slice(first, last + 1).join('\n');
  return { line: first + 1, text: quoted.trim() };
}

/** Where a text has a quote, even across lines, and even if it was copied from a diff or with numbers. */
export function findQuote(text: string, quote: string): QuotedLines | undefined {
  return findPassage(text, quote) ?? findPassage(text, quote.replace(/^(?:\+|\d+\t)/gm, ''));
}

/** Whether one quote only repeats the other, or a part of it. */
export function isSameQuote(one: string, other: string): boolean {
  return normalised(one).includes(normalised(other)) || normalised(other).includes(normalised(one));
}

export function linesIn({ text }: QuotedLines): string[] {
  return text.split('\n');
}

export function hasLine(quoted: QuotedLines, line: number): boolean {
  return line >= quoted.line && line < quoted.line + linesIn(quoted).length;
}
