import { shortenedAtWord } from '../../core/wording.js';

const MAX_LINE_LENGTH = 2000;

/** Cuts each long line between words, so that one of them cannot use up a file's room. */
export function withClippedLines(text: string): { text: string; isCut: boolean } {
  const lines = text.split('\n');
  return {
    text: lines.map((line) => shortenedAtWord(line, MAX_LINE_LENGTH)).join('\n'),
    isCut: lines.some(({ length }) => length > MAX_LINE_LENGTH),
  };
}
