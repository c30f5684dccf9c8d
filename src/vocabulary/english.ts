import { wordSet } from './word-set.js';

/** What an order does, which with the place of a name in it gives the name's stance. */
export type Verb =
  | 'create'
  | 'add'
  | 'write'
  | 'modify'
  | 'replace'
  | 'delete'
  | 'move'
  | 'extract'
  | 'copy'
  | 'read'
  | 'use'
  | 'check';

/** How a name hangs on its verb: as its object, or behind a kind of preposition. */
export type Relation = 'object' | 'in' | 'to' | 'from' | 'with' | 'other';

function wordMap<Kind extends string>(lists: [Kind, string][]): ReadonlyMap<string, Kind> {
  return new Map(lists.flatMap(([kind, words]) => [...wordSet(words)].map((w) => [w, kind])));
}

export const VERBS = wordMap<Verb>([
  ['create', 'create introduce'],
  ['add', 'add'],
  [
    'write',
    `write implement define build generate regenerate recreate scaffold initialize initialise init
     bootstrap configure set setup put place insert append prepend include document register expose
     export declare provide author draft develop design make wire integrate enable support handle
     store save record test cover populate establish port apply emit render show display produce
     overwrite stub start restore re-export reexport`,
  ],
  [
    'modify',
    `modify update edit change fix refactor extend rewrite patch adjust amend revise rework simplify
     enhance improve tweak bump correct alter restructure harden optimize optimise upgrade tighten`,
  ],
  ['replace', 'replace swap switch convert clean deprecate disable expand'],
  ['delete', 'delete remove drop strip'],
  ['move', 'move rename migrate relocate'],
  ['extract', 'extract split merge consolidate pull factor'],
  ['copy', 'copy clone vendor lift fork duplicate'],
  ['read', 'see read review inspect examine study open look refer consult follow mirror reuse'],
  ['use', 'use call import invoke run'],
  ['check', 'check verify confirm ensure find search locate identify'],
]);

export const PREPOSITIONS = wordMap<Relation>([
  ['in', 'in inside within at under throughout across'],
  ['to', 'to into onto'],
  ['from', 'from'],
  ['with', 'with as'],
  ['other', 'for of on by about via per like against between over through alongside beside'],
]);

/** May stand before the verb of an order: "Then we will also need to update". */
export const LEAD_INS = wordSet(`
  we i you we'll i'll let's will must should need needs have to please also then first second next
  finally lastly now just simply only additionally afterwards manually completely fully task step
  phase todo action we're are going want intend propose plan`);

/** "This change", "the plan": subjects that stand for the authors, unlike "the tool". */
export const THE_WORK =
  /^(this (pr|story|spec|design|work|task|phase|rfc)|(this|the|our) (change|plan|proposal|implementation|fix|approach))$/;

/** Say nothing of a name, and do not part it from its verb or preposition. */
export const FILLERS = wordSet(`
  the a an our its their this these those both all each file files module script up out existing`);

/** Join two names, or two orders. */
export const CONJUNCTIONS = wordSet('and & + / then but plus');

/** Start a clause of their own, which the order's verb does not govern. */
export const SUBORDINATORS = wordSet(`
  that which who so because since when whenever where while after before until once using based
  following matching mirroring similar according is are has have`);

/** What follows is negated, conditional, an example, or of another project. */
export const HEDGES = wordSet(`
  not no zero never don't doesn't didn't won't isn't aren't cannot can't shouldn't mustn't without nor
  neither except instead rather if unless whether either or maybe perhaps possibly potentially
  probably likely might may could would optionally alternatively e.g eg such say said says
  still formerly previously originally upstream their user's users' replaces supersedes`);

/** These cast doubt in a statement, but not in an order: "Fix the missing check in X". */
export const DOUBTS = wordSet(`
  avoid skip leave keep can consider optional hypothetical suppose imagine example examples was were
  had stale obsolete outdated former nonexistent non-existent missing removed deleted renamed moved
  external third-party`);

/** Sentences that open so describe how the product behaves. */
export const SCENARIO_OPENERS = wordSet('given when whenever');

/** What the product, or earlier work, brings into being. */
export const OUTPUTS = wordSet(`
  creates created creating generates generated generating writes written writing produces produced
  emits outputs saves saved stores stored adds added adding introduces renames scaffolds installs`);

export const EXISTING = wordSet('existing current currently already today');

/** Before "in": the thing is said to be in that file. */
export const LOCATIVES = wordSet(`
  lives live located defined declared implemented found exists exist handled resides sits is are
  described documented pattern patterns logic`);

/** In brackets before a name, these say what happens to the file. */
export const MARKS = wordSet('new create modify modified update edit delete remove');

export const NEW = wordSet('new brand-new');

/** The verb of which this is the third person or the past: "updates", "modified". */
export function inflectedVerb(word: string): Verb | undefined {
  const stem = word.replace(/ie[sd]$/, 'y').replace(/(e?s|ed)$/, '');
  return word === stem ? undefined : (VERBS.get(stem) ?? VERBS.get(`${stem}e`));
}

/** After a verb, these make a noun of it: "update endpoint" may say what a new file is for. */
export function startsCompound(next = ''): boolean {
  return /^(endpoint|handler|route|form|page|button|dialog|modal|command|operation|request|detection|logic|api)s?$/.test(
    next,
  );
}

/** A task's number or tag: `T007`, `3.1`, `US1`, `P`, `a)`. */
export function isTaskId(word: string): boolean {
  return /^([a-z]{0,4}-?\d[\w.-]*|[a-z])$/.test(word);
}
