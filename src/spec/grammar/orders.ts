import type { Relation, Verb } from '../../vocabulary/english.js';
import { type Clause, isAdjacent } from './clauses.js';
import type { OtherArguments } from './other-arguments.js';
import type { Stance } from './stances.js';

/** The stance of a name by its verb and its place: "Delete X" deletes, "Delete it in X" modifies. */
const STANCES: Record<Verb, Partial<Record<Relation, Stance>>> = {
  create: { object: 'create', in: 'touch', to: 'touch', with: 'sketch' },
  add: { object: 'create', in: 'touch', to: 'touch', with: 'sketch' },
  write: { object: 'touch', in: 'touch', to: 'touch', with: 'sketch' },
  modify: { object: 'modify', in: 'modify' },
  replace: { object: 'modify', in: 'modify', to: 'touch', with: 'touch' },
  delete: { object: 'delete', in: 'modify', from: 'modify' },
  move: { object: 'modify', in: 'modify', to: 'touch', from: 'edit', with: 'touch' },
  extract: { object: 'edit', in: 'touch', to: 'touch', from: 'edit', with: 'touch' },
  copy: { to: 'touch', in: 'touch', with: 'touch' },
  read: { object: 'cite', in: 'cite', to: 'cite', from: 'cite' },
  use: { object: 'cite', in: 'touch', from: 'cite' },
  check: {},
};

/** For an order that only reports, or that a later clause stands between. */
const SOFTENED: Partial<Record<Stance, Stance>> = {
  create: 'touch',
  modify: 'edit',
  delete: 'retire',
};

/** After the object, these leave it the object; any other word makes it "the `a.ts` import". */
const AFTER_OBJECT =
  /^($|[^\p{L}¤]|(file|files|module|script|component|page|class|folder|directory|and|then|with|without|to|for|as|that|which|since|because|so|after|once|now|when|entirely|completely|altogether|too|also|if|by|using|per|via|in|at|under|on|from the (repo|repository|tree|codebase|project)|\w+ing)\b)/u;

const SPEAKS_OF_NAME = /^(reference|mention|usage|link|path|entr(y|ie))s?\b/;

export function softened(stance: Stance): Stance {
  return SOFTENED[stance] ?? stance;
}

/** For a negated or conditional order. What it may create can still explain a later line. */
export function doubted(stance: Stance): Stance {
  return stance === 'create' || stance === 'sketch' ? 'sketch' : 'aside';
}

/** `following` is the phrase after the name, or after the list of names that it is in. */
export function stanceByOrder(
  clause: Clause,
  others: OtherArguments,
  following: string,
): Stance | null {
  const { verb, relation, governs } = clause;
  if (verb === null || !isAdjacent(clause)) return null;
  const stance = STANCES[verb][relation];
  if (stance === undefined || (!governs && relation !== 'in')) return null;
  const exact =
    relation === 'object'
      ? stanceOfObject(stance, verb, others, following)
      : stanceOfPlace(stance, verb, others);
  return clause.inflected || !governs ? softened(exact) : exact;
}

function stanceOfPlace(stance: Stance, verb: Verb, others: OtherArguments): Stance {
  return verb === 'move' && stance === 'touch' && others.hasSource ? 'create' : stance;
}

function stanceOfObject(
  stance: Stance,
  verb: Verb,
  others: OtherArguments,
  following: string,
): Stance {
  if (stance === 'cite') return stance;
  if (others.hasPlace) return stance === 'create' ? 'sketch' : 'mention';
  if (verb === 'move' && others.hasTarget) return 'delete';
  if (verb === 'replace' && others.hasTarget) return 'retire';
  if (verb === 'add' && /^(to|in|into|as)\b/.test(following)) return 'sketch';
  if (stance === 'delete' && following.startsWith('in ')) return 'retire';
  if (AFTER_OBJECT.test(following)) return stance;
  if (stance === 'delete' || verb === 'replace' || SPEAKS_OF_NAME.test(following)) return 'mention';
  return stance === 'modify' ? stance : softened(stance);
}
