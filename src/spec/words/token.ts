import type { FileName } from './file-name.js';

export type Token = { line: number; text: string } & (
  | { kind: 'word'; capitalized: boolean }
  | { kind: 'mark' }
  /** A code span or a call, with the paths in it if it is a command. */
  | { kind: 'code'; names: FileName[] }
  | { kind: 'name'; name: FileName }
);

export type NameToken = Extract<Token, { kind: 'name' }>;

/** How a name and a piece of code appear in a phrase. */
export const NAME = '§';
export const CODE = '¤';

/** Tokens as one string, for patterns to match: lower-case words and marks between single spaces. */
export function phraseOf(tokens: readonly Token[]): string {
  return tokens
    .map(({ kind, text }) => (kind === 'name' ? NAME : kind === 'code' ? CODE : text))
    .join(' ');
}

export function isMark(token: Token | undefined, ...marks: string[]): boolean {
  return token?.kind === 'mark' && marks.includes(token.text);
}
