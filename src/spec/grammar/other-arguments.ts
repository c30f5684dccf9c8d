import type { Token } from '../words/token.js';
import { type Clause, isAdjacent } from './clauses.js';

/** What else the same order names. */
export interface OtherArguments {
  /** A file that the order is carried out in, which makes its object a piece of that file's text. */
  hasPlace: boolean;
  hasSource: boolean;
  hasTarget: boolean;
}

/** For each name, the index of the last name of its list: "A, B and C". */
export function endsOfLists(tokens: readonly Token[]): Map<number, number> {
  const ends = new Map<number, number>();
  let end: number | null = null;
  for (let at = tokens.length - 1; at >= 0; at--) {
    const token = tokens[at];
    if (token?.kind === 'name') ends.set(at, (end ??= at));
    else if (!/^(,|and|&|\+|\/|"|\])$/.test(token?.text ?? '')) end = null;
  }
  return ends;
}

export function otherArgumentsOf(
  tokens: readonly Token[],
  clauses: ReadonlyMap<number, Clause>,
): (clause: Clause) => OtherArguments {
  const filled = new Set<string>();
  for (const [at, clause] of clauses) {
    const token = tokens[at];
    if (token?.kind !== 'name' || !isAdjacent(clause)) continue;
    const isFile = token.name.shape === 'file';
    if (clause.order === 0 && isFile && (clause.isHead || clause.isFronted)) filled.add('subject');
    if (clause.governs && (isFile || clause.relation === 'to')) {
      filled.add(`${clause.order} ${clause.relation}`);
    }
  }
  return ({ order, verb }) => ({
    hasPlace:
      filled.has('subject') ||
      filled.has(`${order} in`) ||
      (verb === 'delete' && filled.has(`${order} from`)),
    hasSource: filled.has(`${order} object`),
    hasTarget: filled.has(`${order} to`) || filled.has(`${order} with`),
  });
}
