import type { SymbolStep } from '../spec.js';
import type { Token } from '../words/token.js';
import { isIdentifier, symbolName } from './citations.js';
import type { Clause } from './clauses.js';

export type SymbolMention = Pick<SymbolStep, 'line' | 'text' | 'name' | 'action' | 'file'>;

/** How many tokens from a symbol its file may stand. */
const REACH = 20;
const KIND = /^(function|method|class|interface|struct|type|hook|helper)$/;
const PROMISES = /^(add|create|introduce|implement|define|write|export|expose)$/;
const REMOVES: readonly Clause['verb'][] = ['delete', 'move', 'replace', 'extract'];

function actionOf({ verb, verbWord, relation, governs, distance }: Clause): SymbolStep['action'] {
  if (relation !== 'object') return 'read';
  if (REMOVES.includes(verb)) return 'delete';
  return governs && distance <= 2 && PROMISES.test(verbWord) ? 'create' : 'read';
}

/** The function or type that the code at `at` names, with what its sentence does to it. */
export function symbolAt(tokens: readonly Token[], at: number, clause: Clause): SymbolMention[] {
  const { line = 0, text = '' } = tokens[at] ?? {};
  const name = symbolName(text);
  const hasKind = [tokens[at - 1], tokens[at + 1]].some((it) => KIND.test(it?.text ?? ''));
  if (name === null || !(hasKind || text.endsWith(')') || isIdentifier(text))) return [];
  const file = tokens
    .slice(Math.max(0, at - REACH), at + REACH)
    .flatMap((it) => (it.kind === 'name' && it.name.shape === 'file' ? it.name.paths : []))
    .at(-1);
  return [{ line, text, name, action: actionOf(clause), file: file ?? null }];
}
