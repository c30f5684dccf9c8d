import * as vocabulary from '../../vocabulary/english.js';
import { isSourceCode } from '../../core/file-kinds.js';
import type { Relation, Verb } from '../../vocabulary/english.js';
import { isMark, phraseOf, type Token } from '../words/token.js';
import { negatesOrder } from './negation.js';

/** "Update the old login handler `a.ts`": past this many words, a name is no longer the object. */
const MAX_DISTANCE = 3;
/** Within an order, a hedge covers only the next few words. */
const HEDGE_REACH = 4;
const MAX_LABEL_TOKENS = 8;

/** What the sentence has said by the time it reaches a token. */
export interface Clause {
  /** The latest order, and whether it still governs. */
  verb: Verb | null;
  verbWord: string;
  governs: boolean;
  /** Counts the orders and their parts, to tell which names share one. */
  order: number;
  /** "Updated", "updates" or "Delete button": a report or a name more than an order. */
  inflected: boolean;
  relation: Relation;
  /** Words since the verb or preposition. */
  distance: number;
  /** A verb here would start an order. */
  expectsVerb: boolean;
  /** Nothing but other names stands before it, since the start or a label. */
  isHead: boolean;
  /** The sentence opens with it: "In `a.ts`, …". */
  isFronted: boolean;
  /** The words before a colon. */
  label: string | null;
  /** The latest word that casts doubt, and the last token that it covers. */
  hedge: { word: string; until: number } | null;
  /** The word by which the order changes nothing. It ends with the order. */
  negation: string | null;
  /** The latest word that says whether what follows exists. */
  cue: 'new' | 'existing' | 'output' | null;
}

const START: Clause = {
  verb: null,
  verbWord: '',
  governs: false,
  order: 0,
  inflected: false,
  relation: 'object',
  distance: 0,
  expectsVerb: true,
  isHead: true,
  isFronted: false,
  label: null,
  hedge: null,
  negation: null,
  cue: null,
};

/** For each name and piece of code in a sentence, by its index, the clause that it stands in. */
export function clausesOf(tokens: readonly Token[]): Map<number, Clause> {
  const clauses = new Map<number, Clause>();
  const outer: Clause[] = [];
  let clause = START;
  tokens.forEach((token, index) => {
    if (token.kind === 'word') clause = afterWord(clause, tokens, index);
    else if (isMark(token, '(')) {
      outer.push(clause);
      clause = inParentheses(clause, tokens, index);
    } else if (isMark(token, '[')) outer.push(clause);
    else if (isMark(token, ')', ']')) clause = afterBrackets(outer.pop() ?? clause, tokens, index);
    else if (token.kind === 'mark') clause = afterMark(clause, tokens, index);
    else {
      clauses.set(index, clause);
      clause = afterThing(clause, token);
    }
  });
  return clauses;
}

/** The order reaches into "Update the handler (`a.ts`)", but "the path (`a.json`)" may be a value. */
function inParentheses(clause: Clause, tokens: readonly Token[], index: number): Clause {
  const name = tokens[index + 1];
  const isApposed =
    name?.kind === 'name' &&
    name.name.paths.every(isSourceCode) &&
    tokens[index - 1]?.kind !== 'name' &&
    isMark(tokens[index + 2], ')');
  const governs =
    isApposed && clause.governs && clause.verb === 'modify' && clause.relation === 'object';
  return { ...clause, governs, relation: 'in', distance: 0, isHead: false, cue: null };
}

/** "[MODIFY] `a.ts`" is a label without a colon. */
function afterBrackets(clause: Clause, tokens: readonly Token[], index: number): Clause {
  const word = tokens[index - 1]?.text ?? '';
  const isLabel = isMark(tokens[index - 2], '[', '(') && vocabulary.MARKS.has(word);
  return isLabel && clause.isHead && clause.expectsVerb ? { ...clause, label: word } : clause;
}

/** A name leaves the way open for more names in a list, but not for more words. */
function afterThing(clause: Clause, token: Token): Clause {
  const isName = token.kind === 'name';
  const distance = isName && clause.distance <= MAX_DISTANCE ? MAX_DISTANCE : MAX_DISTANCE + 1;
  return { ...clause, distance, expectsVerb: false, isHead: clause.isHead && isName };
}

export function isAdjacent(clause: Clause): boolean {
  return clause.distance <= MAX_DISTANCE;
}

function afterMark(clause: Clause, tokens: readonly Token[], index: number): Clause {
  switch (tokens[index]?.text ?? '') {
    case ':':
      return afterColon(clause, tokens, index);
    case '—':
      return { ...clause, governs: false, relation: 'other', expectsVerb: true, cue: null };
    case ',':
      return {
        ...afterJoint(clause, tokens[index + 1]),
        expectsVerb: mayOrderAgain(clause, tokens),
      };
    case '→':
      return { ...clause, relation: 'to', distance: 0, isHead: false, cue: null };
    case '"':
      return { ...clause, expectsVerb: false };
    default:
      return clause;
  }
}

/** In "Update A and the tests in B", B is not the place of A. */
function afterJoint(clause: Clause, next: Token | undefined): Clause {
  const startsPart =
    clause.verb !== null && next?.kind === 'word' && !vocabulary.CONJUNCTIONS.has(next.text);
  return startsPart ? { ...clause, order: clause.order + 1 } : clause;
}

function afterColon(clause: Clause, tokens: readonly Token[], index: number): Clause {
  const before = tokens.slice(Math.max(0, index - MAX_LABEL_TOKENS), index);
  const label = before.slice(before.findLastIndex((token) => isMark(token, ':')) + 1);
  const followsName = label.some(({ kind }) => kind === 'name');
  return {
    ...clause,
    governs: clause.governs && !followsName,
    relation: clause.relation === 'in' && !followsName ? 'in' : 'other',
    distance: 0,
    expectsVerb: true,
    isHead: !followsName,
    label: followsName ? null : phraseOf(label),
    cue: null,
  };
}

/** "Read A and update B", or "In A, update B"; but not "The tool can read A and delete B". */
function mayOrderAgain(clause: Clause, [first]: readonly Token[]): boolean {
  if (clause.verb !== null) return clause.governs || clause.relation !== 'to';
  const word = first?.text ?? '';
  return (
    clause.expectsVerb || vocabulary.PREPOSITIONS.has(word) || vocabulary.SUBORDINATORS.has(word)
  );
}

function afterWord(clause: Clause, tokens: readonly Token[], index: number): Clause {
  const word = tokens[index]?.text ?? '';
  const next = tokens[index + 1];
  if (clause.expectsVerb) {
    if (isInSubject(tokens, index)) return { ...clause, isHead: false };
    const order = asOrder(clause, tokens, index);
    if (order) return order;
    const isAdverb =
      /ly$/.test(word) &&
      !vocabulary.HEDGES.has(word) &&
      !vocabulary.EXISTING.has(word) &&
      vocabulary.VERBS.has(next?.text ?? '');
    if (vocabulary.LEAD_INS.has(word) || vocabulary.isTaskId(word) || isAdverb) return clause;
  }
  // "Update or create X", and "Add it to X (or create Y)".
  if (
    word === 'or' &&
    clause.verb !== null &&
    /^(create|add|update|modify|extend)$/.test(next?.text ?? '')
  ) {
    return { ...clause, expectsVerb: true };
  }
  // In "Keep A and change B", only A is left alone.
  const endsKeeping =
    ((clause.negation !== null && !clause.hedge) || /^(keep|leave)$/.test(tokens[0]?.text ?? '')) &&
    /^(and|but)$/.test(word);
  if (endsKeeping && clause.verb === null && vocabulary.VERBS.has(next?.text ?? '')) {
    return { ...START, isHead: false };
  }
  if (vocabulary.CONJUNCTIONS.has(word)) {
    const isHead = clause.isHead && next?.kind === 'name';
    // In "Build on the current tree, and commit X", X is not called current.
    const startsAnew = isMark(tokens[index - 1], ',') && next?.kind === 'word';
    return {
      ...afterJoint(clause, next),
      cue: startsAnew && clause.cue === 'existing' ? null : clause.cue,
      isHead,
      expectsVerb: clause.verb !== null && mayOrderAgain(clause, tokens),
    };
  }
  const cue = cueOf(word, next) ?? clause.cue;
  if (vocabulary.FILLERS.has(word) && !vocabulary.HEDGES.has(word)) {
    return { ...clause, expectsVerb: false, cue };
  }
  const relation = vocabulary.PREPOSITIONS.get(word);
  // In "Save the following as X", it is a noun.
  const opensClause =
    vocabulary.SUBORDINATORS.has(word) && !(word === 'following' && next?.text === 'as');
  const until = reachOfHedge(clause, word, index);
  return {
    ...clause,
    governs: clause.governs && !opensClause && !isInfinitive(word, next),
    relation: relation ?? (opensClause ? 'other' : clause.relation),
    distance: relation || opensClause ? 0 : clause.distance + 1,
    cue: relation === 'other' && cue === 'new' ? null : cue,
    negation: clause.negation ?? (negatesOrder(clause.verb, tokens, index) ? word : null),
    hedge: until > (clause.hedge?.until ?? -1) ? { word, until } : clause.hedge,
    expectsVerb: false,
    isHead: false,
    isFronted: word === 'in' && clause.expectsVerb && clause.isHead,
  };
}

/** Within "This change" or "The plan is", which an order may follow. */
function isInSubject(tokens: readonly Token[], index: number): boolean {
  const startsAt = (at: number): boolean =>
    at >= 0 && vocabulary.THE_WORK.test(phraseOf(tokens.slice(at, at + 2)));
  return (
    startsAt(index) || startsAt(index - 1) || (tokens[index]?.text === 'is' && startsAt(index - 2))
  );
}

/** "DELETE /carts/1", or one of "GET, PUT and DELETE". */
function isHttpMethod(tokens: readonly Token[], index: number): boolean {
  if (!/^(delete|patch|put)$/.test(tokens[index]?.text ?? '')) return false;
  const before = phraseOf(tokens.slice(Math.max(0, index - 3), index));
  return (
    /^\/[^.]*$/.test(tokens[index + 1]?.text ?? '') ||
    /\b(get|post|put|patch)( (,|and|\+|\/))+$/.test(before)
  );
}

function asOrder(clause: Clause, tokens: readonly Token[], index: number): Clause | null {
  const [before = '', word = ''] = [tokens[index - 1]?.text, tokens[index]?.text];
  const plain = vocabulary.VERBS.get(word);
  const verb = plain ?? (clause.verb === null ? vocabulary.inflectedVerb(word) : undefined);
  if (verb === undefined || isHttpMethod(tokens, index)) return null;
  const isOwnPromise = word.endsWith('s') && isInSubject(tokens, index - 1);
  return {
    ...START,
    verb: before === 'or' || before === '/' ? 'write' : verb,
    verbWord: word,
    governs: true,
    order: clause.order + 1,
    inflected:
      (plain === undefined && !isOwnPromise) || vocabulary.startsCompound(tokens[index + 1]?.text),
    expectsVerb: false,
    isHead: false,
    hedge: before === 'but' ? null : clause.hedge,
  };
}

/** "to handle" opens a clause; "to the handler" does not. */
function isInfinitive(word: string, next: Token | undefined): boolean {
  return (
    word === 'to' && next?.kind === 'word' && !/^(the|an?|new|existing|our|its)$/.test(next.text)
  );
}

function reachOfHedge(clause: Clause, word: string, index: number): number {
  const opensScenario = index === 0 && vocabulary.SCENARIO_OPENERS.has(word);
  const isHedge = vocabulary.HEDGES.has(word);
  if (clause.verb !== null) return isHedge ? index + HEDGE_REACH : -1;
  return isHedge || opensScenario || vocabulary.DOUBTS.has(word) ? Infinity : -1;
}

function cueOf(word: string, next: Token | undefined): Clause['cue'] {
  if (vocabulary.NEW.has(word)) return 'new';
  if (vocabulary.OUTPUTS.has(word)) return 'output';
  const isLocated = vocabulary.LOCATIVES.has(word) && /^(in|at|from|by)$/.test(next?.text ?? '');
  return isLocated || vocabulary.EXISTING.has(word) ? 'existing' : null;
}
