import type { CitedCode } from '../spec.js';
import { phraseOf, type Token } from '../words/token.js';
import { isIdentifier, symbolName } from './citations.js';
import type { Clause } from './clauses.js';

/** How many tokens before its file an order's code may stand. */
const REACH = 12;
/** Nothing but these may part the code from its file. */
const UP_TO_FILE =
  /^(¤|,|and|the|to(?= ¤)|(function|method|helper|class|interface|type|struct|enum|trait)(e?s)?| )*(in|inside|within|from)( the)?( file)?$/;
const CHANGES: readonly Clause['verb'][] = ['modify', 'replace', 'delete', 'move'];
const KIND = /^(function|method|class|interface|type|struct|enum|trait)(e?s)?$/;

/** The code that an order finds in the file at `at`: "Rename `a()` to `b()` in X", but not `b()`. */
export function placedCode(
  tokens: readonly Token[],
  clauses: ReadonlyMap<number, Clause>,
  at: number,
): CitedCode[] {
  const place = clauses.get(at);
  if (!place?.governs || place.inflected) return [];
  const start = Math.max(0, at - REACH);
  return tokens.slice(start, at).flatMap(({ kind, text }, offset) => {
    const index = start + offset;
    const clause = kind === 'code' ? clauses.get(index) : undefined;
    if (clause?.order !== place.order) return [];
    const name = symbolName(text);
    const isNamedCode = [tokens[index - 1], tokens[index + 1]].some((it) =>
      KIND.test(it?.text ?? ''),
    );
    if (!findsCode(clause, place, isNamedCode || text.endsWith(')'))) return [];
    const isSymbol = name !== null && (isNamedCode || text.endsWith(')') || isIdentifier(text));
    const isPlaced = UP_TO_FILE.test(phraseOf(tokens.slice(index + 1, at)));
    return isSymbol && isPlaced ? { text, name, asserted: true } : [];
  });
}

function findsCode({ verb, relation, cue }: Clause, place: Clause, isNamedCode: boolean): boolean {
  if (cue === 'new') return false;
  if (verb === 'add') return relation === 'to' && place.relation === 'in' && isNamedCode;
  if (relation !== 'object') return false;
  return verb === 'use' ? place.relation === 'from' || cue === 'existing' : CHANGES.includes(verb);
}
