import { type Clause, isAdjacent } from './clauses.js';
import { stanceOfLabel } from './labels.js';
import { doubted, stanceByOrder } from './orders.js';
import type { OtherArguments } from './other-arguments.js';
import { decisiveRemark, note, predicate } from './remarks.js';
import { quoted, type Reading, type Stance } from './stances.js';

/** What the structure around a sentence says. */
export interface SentenceContext {
  /** Of a name that leads its line: from the heading, the parent item or the cell beside it. */
  inherited: Stance | null;
  isTask?: boolean;
}

/** Everything that speaks of one name. */
export interface Cues extends SentenceContext {
  /** Code, which unlike data is seldom what a product changes when it runs. */
  isCode: boolean;
  clause: Clause;
  /** Why the sentence is not meant, if it is not. */
  doubt: string | null;
  others: OtherArguments;
  /** The phrases next to the name, and after the list of names that it is in. */
  before: string;
  after: string;
  afterList: string;
  /** From words of a language other than English. */
  inOtherLanguage: () => Stance | null;
}

const NEW_FILE = /\bnew( (\S+ )?(file|module|script)s?( (at|in|called|named|[:,—(]))?)?( ")?$/;
const NEW_HOME = /\b(will|should|to) (live|go|reside) in(to)?$|\bwe (will |also )?need an?$/;
const MAY_BE_ABSENT = /\b(absent|or (any|similar|equivalent|whatever))\b/;
const CITING =
  /\b(see|cf|per|like|(similar|according|refer) to|based on|as in|mirrors?|mirroring|following|(builds?|relies|rely|depends?) on|(re)?uses|reusing|calls|imports|extends)( also)?( the)?$/;

const NEW_AT = /\b(file|module|script|component|page) at$/;
/** "The `a.ts` shim was removed" tells of the past, whatever its heading says. */
const REPORTS = /^([a-z]+ ){0,3}(was|were|has been|have been) /;
/** Orders that are not in the imperative. */
const CALLS_FOR_CHANGE =
  /\b(this feature (will )?(modif(y|ies)|updates?|changes?)|this (\w+ )?(requires|involves) (modifying|updating|editing|changing)|(this requires|make) changes (to|in))( the)?( file)?$/;
const SPEAKS_OF_CHANGE =
  /\b((will|must|should) (modify|update|edit|change)|modifies|requires? modifying|(changes|modifications|edits) to)( the)?( file)?$/;

/** The nearest cue decides: a remark, then the verb, then a label, then what surrounds the line. */
export function readName(cues: Cues): Reading {
  const { clause, after, afterList } = cues;
  const label = clause.label === null ? null : stanceOfLabel(clause.label);
  const isOfList = afterList !== after && !afterList.startsWith('(');
  const remark = decisiveRemark(after) ?? (isOfList ? decisiveRemark(afterList) : null);
  const byRemark = `the remark ${quoted(decisiveRemark(after) ? after : afterList)}`;
  if (remark === 'ensure') return { stance: remark, cue: byRemark };
  const reading =
    remark === null || remark === 'aside'
      ? readInSentence(cues, label)
      : { stance: remark, cue: byRemark };
  const isLoose = remark === 'aside' || (reading.stance === 'cite' && MAY_BE_ABSENT.test(after));
  const doubt = cues.doubt ?? (isLoose ? byRemark : null);
  return doubt === null ? reading : { stance: doubted(reading.stance), cue: doubt };
}

function readInSentence(cues: Cues, label: Stance | null): Reading {
  const { clause, others, before, afterList, inherited } = cues;
  const ordered = stanceByOrder(clause, others, afterList);
  const byWords = (stance: Stance): Reading => ({ stance, cue: `the words ${quoted(before)}` });
  if (NEW_FILE.test(before)) {
    return byWords(ordered === 'create' || before.includes('new file') ? 'create' : 'touch');
  }
  if (NEW_HOME.test(before) || (clause.verbWord === 'save' && before.endsWith(' as')))
    return byWords('touch');
  if (CITING.test(before)) return byWords('cite');
  if (cues.isCode && CALLS_FOR_CHANGE.test(before)) return byWords('modify');
  if (clause.verb === 'create' && ordered === 'touch' && isNewAt(cues)) return byWords('create');
  const own = clause.isHead
    ? stanceOfHead(labelOfHead(label, ordered, inherited), afterList)
    : (ordered ?? stanceOfPlace(cues));
  const stance = own ?? cues.inOtherLanguage() ?? stanceByCue(cues);
  if (stance === 'touch' && /\bexisting( \S+)?$/.test(before)) return byWords('edit');
  if (clause.isHead && stance === label)
    return { stance, cue: `the label ${quoted(clause.label ?? '')}` };
  if (stance === ordered) return { stance, cue: `the verb "${clause.verbWord}"` };
  if (stance === 'mention' || (clause.isHead && stance === inherited)) return { stance, cue: null };
  return { stance, cue: `the words ${quoted(`${before} § ${afterList}`.trim())}` };
}

/** "Create the cart module at `a.ts`" makes the file, where "Create a helper in `a.ts`" need not. */
function isNewAt({ clause, before }: Cues): boolean {
  return clause.governs && !clause.inflected && NEW_AT.test(before);
}

/** A label is firmer than a note, which may only describe the file: "New: `a.ts` — edit form". */
export function labelOrNote(label: Stance | null, noted: Stance | null): Stance | null {
  if (label === 'create' && noted === 'modify') return 'touch';
  const yields = label === null || label === 'list' || label === 'mention';
  return yields || noted === 'delete' || noted === 'retire' ? (noted ?? label) : label;
}

/** A mere "File:" leaves the word to the task that it stands under. */
function labelOfHead(
  label: Stance | null,
  ordered: Stance | null,
  inherited: Stance | null,
): Stance | null {
  const isVague = label === 'list' && (inherited === 'edit' || inherited === 'touch');
  return isVague ? inherited : (label ?? ordered ?? inherited);
}

function stanceOfHead(label: Stance | null, after: string): Stance | null {
  if (label !== null && REPORTS.test(after)) return doubted(label);
  if (after.startsWith('→ §')) return label === 'aside' ? label : 'retire';
  return labelOrNote(label, /^[(:—[→]/.test(after) ? note(after) : predicate(after));
}

/** "In `a.ts`, update the handler", and the second name of "`a.ts` → `b.ts`". */
function stanceOfPlace({ clause, before, afterList }: Cues): Stance | null {
  if (before.endsWith('§ →')) return 'touch';
  if (!clause.isFronted) return null;
  const order = afterList.replace(/^\([^()]*\) /, '');
  // To open with the place takes it for granted, as "Add a test in `a.ts`" does not.
  return /^(, )?(add|append|insert)\b/.test(order) ? 'edit' : (note(order) ?? 'cite');
}

function stanceByCue({ clause, before, afterList, isTask, isCode }: Cues): Stance {
  const { cue, verb, relation } = clause;
  if (cue === 'new' || cue === 'output') return 'sketch';
  if (isCode && SPEAKS_OF_CHANGE.test(before)) return 'edit';
  if (cue === 'existing' && isAdjacent(clause)) return 'cite';
  // A task does its work somewhere, whatever its verb: "Contract test for carts in `a.py`".
  if (isTask && verb === null && relation === 'in' && clause.distance === 0) return 'touch';
  const said = predicate(afterList.replace(/^\) /, ''));
  const isThere = said === 'cite' || said === 'imply';
  return said === 'sketch' || (isThere && verb === null) ? said : 'mention';
}
