import { inflectedVerb, type Verb, VERBS } from '../../vocabulary/english.js';
import { phraseOf, type Token } from '../words/token.js';

/** How many tokens after the word can still make an exception. */
const REACH = 16;
/** To "render nothing" or "export nothing" is work, so the verbs that write are not here. */
const EDITS: readonly (Verb | null)[] = ['modify', 'delete', 'add', 'create', 'move', 'replace'];

const OF_NO_CHANGE =
  /^no (\S+ ){0,2}(changes?|edits?|modifications?) |^(nothing|none) (\S+ ){0,8}(chang|modif|edit|touch)|^(refrain from|hands off) /;
/** "Change nothing in A but the rate" changes A. Before an order, "but" only joins. */
const EXCEPTION =
  / (except|besides|beyond|outside|other than|apart from|but (the|its|for|an?|§|¤))( |$)/;

/** Whether the word turns its order into one to leave files alone: "Change nothing in `a.ts`". */
export function negatesOrder(verb: Verb | null, tokens: readonly Token[], index: number): boolean {
  const word = tokens[index]?.text ?? '';
  if (!/^(no|nothing|none|refrain|hands)$/.test(word)) return false;
  const before = phraseOf(tokens.slice(Math.max(0, index - 2), index));
  const phrase = phraseOf(tokens.slice(index, index + REACH));
  if (EXCEPTION.test(phrase)) return false;
  const isObject = verb !== null && endsInEdit(before);
  if (/^(nothing|none)$/.test(word) && (isObject || /\b(touch|do)$/.test(before))) return true;
  return (verb === null || isObject || before.endsWith('make')) && OF_NO_CHANGE.test(phrase);
}

/** As "change" and "change absolutely" do. */
function endsInEdit(words: string): boolean {
  const last = words.replace(/ \w+ly$/, '').replace(/.* /, '');
  return EDITS.includes(VERBS.get(last) ?? inflectedVerb(last) ?? null);
}
