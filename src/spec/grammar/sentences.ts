import { isMark, type Token } from '../words/token.js';

export interface Sentence {
  tokens: Token[];
  /** Struck through, or in a comment. */
  withdrawn: boolean;
}

export function sentencesOf(tokens: readonly Token[]): Sentence[] {
  const sentences: Sentence[] = [];
  let current: Sentence = { tokens: [], withdrawn: false };
  let depth = 0;
  const finish = (withdrawn: boolean): void => {
    if (current.tokens.length > 0) sentences.push(current);
    current = { tokens: [], withdrawn };
    depth = 0;
  };
  tokens.forEach((token, index) => {
    if (isMark(token, '<!--', '-->')) finish(token.text === '<!--');
    else if (isMark(token, '~~')) finish(!current.withdrawn);
    else if (isMark(token, '\n')) {
      if (breaksSentence(tokens[index - 1], tokens[index + 1])) finish(current.withdrawn);
    } else if (isMark(token, '.', '!') || (isMark(token, ';', '|') && depth === 0)) {
      finish(current.withdrawn);
    } else {
      current.tokens.push(token);
      if (isMark(token, '(', ')')) depth = Math.max(0, depth + (token.text === '(' ? 1 : -1));
      if (isMark(token, '?')) finish(current.withdrawn);
    }
  });
  finish(false);
  return sentences;
}

/** Tells one statement a line from a sentence that was wrapped. */
function breaksSentence(before: Token | undefined, after: Token | undefined): boolean {
  if (isMark(before, ',', ':')) return false;
  if (after?.kind === 'word') return after.capitalized || /^\d/.test(after.text);
  return isMark(after, '—') || (after?.kind === 'name' && before?.kind !== 'word');
}
