import { sentencesOf } from '../grammar/sentences.js';
import type { SentenceContext } from '../grammar/stance.js';
import { readSentence, type Statement } from '../grammar/statement.js';
import { tokenize } from '../words/tokenize.js';

export function readProse(
  text: string,
  line: number,
  context: SentenceContext = { inherited: null },
): Statement {
  const sentences = sentencesOf(tokenize(text, line));
  return merged(sentences.map((sentence) => readSentence(sentence, context)));
}

export function merged(statements: readonly Statement[]): Statement {
  return {
    mentions: statements.flatMap(({ mentions }) => mentions),
    symbols: statements.flatMap(({ symbols }) => symbols),
    newNames: statements.flatMap(({ newNames }) => newNames),
    doubted: statements.flatMap(({ doubted }) => doubted),
  };
}
