import { inflectedVerb, startsCompound, type Verb, VERBS } from '../../vocabulary/english.js';
import type { Stance } from './stances.js';

/** "`a.ts` must not be changed", "`a.ts` stays as it is". */
const LEFT_ALONE =
  /^((must|should|will|shall|does|do|is|are) not|mustn't|shouldn't|won't|doesn't) (need to |to )?(be )?(change|modified|changed|edited|touched)( \W|$)|^((must|should|will) )?(stays?|remains?|is|are) (as[- ]is|as it is|the same|unchanged|untouched|off[- ]limits|left alone)\b/;

/** A remark that settles the matter, whatever stood before the name. */
const DECISIVE: [RegExp, Stance][] = [
  [
    /^(create|add)( it| file)? if\b|\bif (it |the file )?(is )?(missing|absent|not present|not exists?|does not exist|doesn't exist)\b/,
    'ensure',
  ],
  [
    /^(new|create|modify|update)( (or|and|\+) | \/ |\/)(new|create|modif|updat|exist|extend)/,
    'ensure',
  ],
  [
    /^(an? )?(new|create)\b[^§]{0,30}\bor (append|add to|extend|update|modify|edit|(an |the )?exist)/,
    'ensure',
  ],
  [/^or create( it| the file| (a )?new( one| file)?)?( if\b| \)|$)/, 'ensure'],
  [
    /^(only )?(if|unless|or|optional(?! [\w¤])|optionally|maybe|tbd|when present|as needed|e\.g)\b/,
    'aside',
  ],
  [/^(verify|check|confirm) (that |whether |if )?(it )?(still )?exists\b/, 'aside'],
  [/\bif (you|we) (made|created|added|wrote|have|had) (one|it|any)\b/, 'aside'],
  [
    /(\b(if|as)|^(where|when)) (it |they |one |still )?(is |are )?(needed|necessary|required|applicable|available|configured|present|exists?|any)( \W|$)/,
    'aside',
  ],
  [
    /^(is |are |stays? |remains? )?(unchanged|untouched|no changes?|not (modified|changed|touched)|(do not|don't|never) (touch|modify|edit|change)|keep(?! (the|its|all|an?|existing|¤) )|kept|out of scope)\b/,
    'aside',
  ],
  [
    /^((needs?|requires?|gets?|with) )?(no (further |code )?(changes?|edits?|modifications?)( (is |are )?(needed|required|necessary|expected|here))?|(change|modify|edit|touch) nothing( here)?|nothing( to (change|do|edit)| changes)?( here)?|leave( it)? (alone|as[- ]is|unchanged|untouched))( \)| \(|$)/,
    'aside',
  ],
  [LEFT_ALONE, 'aside'],
  [
    /^(which |that )?((does not|doesn't|do not|don't) (yet )?exist|no longer exists?|(is|are) (missing|gone|absent)|(was|were|has been|have been) (already )?(deleted|removed|renamed|moved))/,
    'aside',
  ],
  [
    /^(in|from|of) (the |an? )?([\w-]+ )?(upstream|other|another|external|their|separate)\b|^(in|from|of) the \S+ (repo|repository|project)\b|^(upstream|external)\b/,
    'aside',
  ],
  [
    /^(auto-?)?(generated|gitignored|git-ignored|ignored|runtime|at runtime)\b(?! \S+ (is|are)\b)/,
    'sketch',
  ],
  [
    /^(an? )?(new|created?|to create|to be created)( file| module)?( [^\w¤§"]|$)|^new file\b/,
    'create',
  ],
];

/** In "Update `a.ts` to throw if missing", the condition is the code's, and not the file's. */
const OF_BEHAVIOUR =
  /^(to [^(]+?) if (is )?(missing|absent|(not )?present|(not )?exists?|available|configured|any)\b/;

/** For a name that no verb governs: "`a.ts` must be updated", "`a.ts` holds the parser". */
const PREDICATES: [RegExp, Stance][] = [
  [LEFT_ALONE, 'aside'],
  [
    /^(has no|lacks)\b(?! (\S+ )?(changes?|edits?|longer)\b)|^does not (have|contain|export|define|handle|validate|check)\b/,
    'imply',
  ],
  [/^(no longer|(is|are|does|do|has) (not|no)|was|were|has been|have been|had|used to)\b/, 'aside'],
  [
    /^(will|must|should|needs? to|has to|is to) (also )?be (created|added)\b(?! (to|by|at|when|on)\b)/,
    'create',
  ],
  [
    /^((will|must|should|needs? to|has to|is to) (also )?be (modified|updated|changed|edited|extended|refactored|rewritten)|needs? (updating|changes|an update)|(must|will|needs? to) change)\b/,
    'modify',
  ],
  [
    /^(will|must|should|needs? to|has to) (also )?be (deleted|removed)\b(?! (from|by|when|on|after)\b)/,
    'delete',
  ],
  [
    /^(is|are|shall be|gets?) (created|added|generated|written)\b|^(will|shall|should|must|exists?)\b/,
    'sketch',
  ],
  [
    /^(already|currently|today|now)\b|^(contains|holds|handles|defines|exports|implements|has|uses|calls|provides|owns|does|reads|imports|declares|validates|returns|manages|checks|parses|loads|throws|fails|keeps|exposes|wraps|is (responsible|where|the))\b/,
    'cite',
  ],
];

/** For a name that leads its line: "`a.ts` — new command", "`a.ts` (modified)". */
const NOTES: [RegExp, Stance][] = [
  [
    /^(delete|remove|to delete|to remove|to be (deleted|removed))( file| entirely| it| this file)?( [^\w¤§]|$)/,
    'delete',
  ],
  [
    /^(deleted|removed|replaced by|superseded|renamed to|moved to)( file| entirely)?( [^\w¤]|$)/,
    'retire',
  ],
  [/^(modified|updated|changed|edited|extended|to modify|to update)( [^\w¤§]|$)/, 'modify'],
  [/^(an? )?new\b/, 'touch'],
  [/^(existing|exists|reference|read[- ]only)\b/, 'cite'],
];

const VERB_NOTES: Record<Verb, Stance | null> = {
  create: 'touch',
  add: 'touch',
  write: 'touch',
  modify: 'modify',
  replace: 'edit',
  delete: 'modify',
  move: 'edit',
  extract: 'touch',
  copy: 'touch',
  read: null,
  use: 'touch',
  check: null,
};

function firstMatch(patterns: [RegExp, Stance][], phrase: string): Stance | null {
  return patterns.find(([pattern]) => pattern.test(phrase))?.[1] ?? null;
}

/** Drops the marks and line numbers between a name and what is said of it. */
function opened(phrase: string): string {
  return phrase.replace(/^([^\p{L}¤§]|lines? [\d~]|l\d)+/u, '');
}

export function decisiveRemark(phrase: string): Stance | null {
  return firstMatch(DECISIVE, opened(phrase).replace(OF_BEHAVIOUR, '$1'));
}

/** What the words right after a name say of it, as the rest of a sentence about it. */
export function predicate(phrase: string): Stance | null {
  return firstMatch(PREDICATES, phrase);
}

/** What a note beside a name says of it: after a dash, in a comment or in the next cell. */
export function note(phrase: string): Stance | null {
  const words = opened(phrase);
  const noted = firstMatch(NOTES, words);
  if (noted !== null) return noted;
  const [first = '', second = ''] = words.split(' ', 2);
  if (startsCompound(second) || second === ',' || second === '/') return null;
  // Beside a file, this is more often the HTTP method of a new route.
  if (first === 'patch') return 'touch';
  const verb = VERBS.get(first);
  if (verb !== undefined) return VERB_NOTES[verb];
  const past = first.endsWith('ed') ? inflectedVerb(first) : undefined;
  const reported = past === undefined ? null : VERB_NOTES[past];
  return reported === 'modify' ? 'edit' : reported;
}
