import { distance } from 'fastest-levenshtein';

/** Shorter lines, such as `});`, stand in any file. */
const MIN_LENGTH = 6;
const MAX_LENGTH = 400;
const COMMENT = /^\s*(\/\/|#(?![\w[])|\/?\*|<!--|\{\/\*|--\s)/;
const TRAILING_COMMENT = /\s+(\/\/|#\s|←|<-{1,2}\s).*|\/\*.*?\*\//g;
const LINE_NUMBER = /^\s*L?\d+(:|\s*[|│→]|\t|\s{2,})/;
const ELLIPSIS = /\.{3}(?![\w$([])|…/;

/** Spacing, quotes and separators differ between a spec and the formatted code. */
export function squeezed(code: string): string {
  return code.replace(/[\s"'`“”‘’;,\\]/g, '');
}

export interface QuotedLine {
  /** Counted from 1. */
  line: number;
  text: string;
  /** What a file must hold of it. */
  pieces: string[];
}

/** The lines of a quotation that say something, without comments and what is left out. */
export function quotedLines(quotation: string): QuotedLine[] {
  return quotation.split('\n').flatMap((written, index) => {
    const text = written.replace(LINE_NUMBER, '');
    if (COMMENT.test(text)) return [];
    const pieces = text
      .replace(TRAILING_COMMENT, '')
      .split(ELLIPSIS)
      .map(squeezed)
      // A formatter may have put a bracket at either end, or taken it away.
      .map((piece) => piece.replace(/^[(){}[\]]+|[(){}[\]/>]+$/g, ''))
      .filter(({ length }) => length >= MIN_LENGTH);
    return pieces.length > 0 ? { line: index + 1, text: text.trim(), pieces } : [];
  });
}

/** Those of the lines that `text` lacks. */
export function lackedBy(text: string, lines: readonly QuotedLine[]): QuotedLine[] {
  const versions = [squeezed(text), squeezed(text.replace(TRAILING_COMMENT, ''))];
  return lines.filter(
    ({ pieces }) => !versions.some((it) => pieces.every((piece) => it.includes(piece))),
  );
}

/** The line of `text` that is most like the quoted one, if any is half alike. */
export function nearestLine(
  text: string,
  quoted: string,
): { line: number; text: string; edits: number } | null {
  const wanted = quoted.slice(0, MAX_LENGTH);
  const [best] = text
    .split('\n')
    .map((it, index) => ({ line: index + 1, text: it.trim() }))
    .filter((it) => Math.abs(it.text.length - wanted.length) <= wanted.length / 2)
    .map((it) => ({ ...it, edits: distance(it.text, wanted) }))
    .sort((a, b) => a.edits - b.edits);
  return best && best.edits <= wanted.length / 2 ? best : null;
}
