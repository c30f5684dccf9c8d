import type { Stance } from '../../domain/spec.js';
import { type Clause, isAdjacent } from './clauses.js';
import { stanceOfLabel } from './labels.js';
import { type Company, stanceByOrder } from './orders.js';
import { decisiveRemark, note, predicate } from './remarks.js';

/** Everything that speaks of one name. */
export interface Cues {
  clause: Clause;
  hedged: boolean;
  company: Company;
  /** The phrases next to the name, and after the list of names that it is in. */
  before: string;
  after: string;
  afterList: string;
  /** From the heading, the parent item or the cell beside it. */
  inherited: Stance | null;
  /** From words of a language other than English. */
  elsewise: Stance | null;
}

const NEW_FILE = /\bnew( (\S+ )?(file|module|script)s?( (at|in|called|named|[:,—(]))?)?( ")?$/;
const CITING =
  /\b(see|cf|per|like|(similar|according|refer) to|based on|as in|mirrors?|mirroring|following)( also)?( the)?$/;

/** The nearest cue decides: a remark, then the verb, then a label, then what surrounds the line. */
export function stanceOfName(cues: Cues): Stance {
  const { clause, hedged, after, afterList } = cues;
  const label = clause.label === null ? null : stanceOfLabel(clause.label);
  const remark = decisiveRemark(after) ?? decisiveRemark(afterList.replace(/^\(.*/, ''));
  if (remark === 'touch') return remark;
  const stance = remark ?? stanceInSentence(cues, label);
  if (!hedged && label !== 'aside') return stance;
  // "If it is missing, create X" still tells a later line where X comes from.
  return stance === 'create' || (hedged && clause.cue === 'output') ? 'sketch' : 'aside';
}

function stanceInSentence(cues: Cues, label: Stance | null): Stance {
  const { clause, company, before, afterList, inherited, elsewise } = cues;
  const ordered = stanceByOrder(clause, company, afterList);
  if (NEW_FILE.test(before))
    return ordered === 'create' || before.includes('new file') ? 'create' : 'touch';
  if (CITING.test(before)) return 'cite';
  const stance = clause.isHead
    ? (stanceOfHead(label ?? ordered ?? inherited, afterList) ?? elsewise)
    : (ordered ?? stanceOfPlace(cues) ?? elsewise);
  if (stance === 'touch' && /\bexisting( \S+)?$/.test(before)) return 'edit';
  return stance ?? stanceByCue(clause, afterList);
}

/** A label is firmer than a note, which may only describe the file: "New: `a.ts` — edit form". */
export function combined(label: Stance | null, noted: Stance | null): Stance | null {
  const yields = label === null || label === 'list' || label === 'mention';
  return yields || noted === 'delete' || noted === 'retire' ? (noted ?? label) : label;
}

function stanceOfHead(label: Stance | null, after: string): Stance | null {
  if (after.startsWith('→ §')) return label === 'aside' ? label : 'retire';
  return combined(label, /^[(:—[→]/.test(after) ? note(after) : predicate(after));
}

/** "In `a.ts`, update the handler", and the second name of "`a.ts` → `b.ts`". */
function stanceOfPlace({ clause, before, afterList }: Cues): Stance | null {
  if (before.endsWith('§ →')) return 'touch';
  const opensSentence = clause.verb === null && /(^|[:\]\d] )in( the| file)?$/.test(before);
  if (!opensSentence) return null;
  return note(afterList.replace(/^\([^()]*\) /, '')) ?? 'cite';
}

function stanceByCue(clause: Clause, after: string): Stance {
  if (clause.cue === 'new' || clause.cue === 'output') return 'sketch';
  if (clause.cue === 'existing' && isAdjacent(clause)) return 'cite';
  return predicate(after) === 'sketch' ? 'sketch' : 'mention';
}
