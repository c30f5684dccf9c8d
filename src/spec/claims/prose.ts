import type { Stance } from '../../domain/spec.js';
import { sentencesOf } from '../grammar/sentences.js';
import { readSentence, type Statement } from '../grammar/statement.js';
import { tokenize } from '../words/tokenize.js';

export function readProse(text: string, line: number, inherited: Stance | null): Statement {
  const sentences = sentencesOf(tokenize(text, line));
  return merged(sentences.map((sentence) => readSentence(sentence, inherited)));
}

export function merged(statements: readonly Statement[]): Statement {
  return {
    mentions: statements.flatMap(({ mentions }) => mentions),
    newNames: statements.flatMap(({ newNames }) => newNames),
  };
}
