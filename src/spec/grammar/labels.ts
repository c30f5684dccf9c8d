import { isTaskId } from '../../vocabulary/english.js';
import { BACKGROUND_READING, MOTIVE } from '../../vocabulary/sections.js';
import type { Stance } from './stances.js';

const MAX_LABEL_LENGTH = 120;

/** Words that a label may hold besides the one that says what happens to the files. */
const NEUTRAL =
  /^(the|these|this|following|files?|code|sources?|modules?|components?|tests?|docs?|paths?|scripts?|to|be|will|we|that|need|key|main|core|existing|expected|planned|required|list|of|and|or|s|for|story|task|step|phase|in|\W+)$/;

const CUES: [RegExp, Stance][] = [
  [/^(new|create[ds]?|creation)$/, 'create'],
  [
    /^(modify|modified|modifies|modifications?|update[ds]?|edit(s|ed)?|change|extend|refactor|rewrite)$/,
    'modify',
  ],
  [/^(deleted?|deletes|deletions?|removed?|removes|removals?)$/, 'delete'],
  [/^(read|references?|source|see|related|context)$/, 'cite'],
  [/^(add(ed)?|outputs?|target|destination|after|deliverables?|artifacts?)$/, 'touch'],
  [/^(changed|changes|affected|impact(ed)?|touch(ed|es)?|involved|location|where|scope)$/, 'list'],
];

/** What stands under these is not a plan for this repository. */
const ASIDE =
  /^(non[- ]?goals?|(explicitly )?(out[- ]of[- ]scope|not in scope)|(rejected |considered |other )?(alternatives?|options)( considered)?|rejected|future( work| enhancements| considerations| improvements)?|follow[- ]ups?|deferred|later|examples?( usage)?|usage|(expected |runtime )?behaviou?r|how it works|algorithm|(user|data|control) flow|before|old|previously|was|upstream|open questions|optional)( [(:].*)?$|^scenario\b|\b(unchanged|untouched|no changes?|(not|never|don't|won't) (to |be )?(touch|modif|chang|edit|delet|creat|includ|do))/;

const CHECK = /^manual (tests?|testing|verification)( [(:].*)?$/;

/** Records of work that is done. */
const RECORD =
  /^(dev agent record|file list|completion notes( list)?|change ?log|debug log( references)?|qa results|senior developer review.*|what was (done|built|changed)|completed( work| tasks)?)$/;

function withoutNumbering(phrase: string): string {
  return phrase.replace(/^[^\p{L}]+/u, '').replace(/ :$/, '');
}

export function isAsideLabel(phrase: string): boolean {
  return phrase.length <= MAX_LABEL_LENGTH && ASIDE.test(withoutNumbering(phrase));
}

export function isCheckLabel(phrase: string): boolean {
  return CHECK.test(withoutNumbering(phrase));
}

export function isMotiveLabel(phrase: string): boolean {
  return MOTIVE.test(withoutNumbering(phrase));
}

export function isRecordLabel(phrase: string): boolean {
  return RECORD.test(withoutNumbering(phrase));
}

/** What a heading, a column's title or the words before a colon say of the files under them. */
export function stanceOfLabel(phrase: string): Stance | null {
  if (phrase.length > MAX_LABEL_LENGTH) return null;
  if (isAsideLabel(phrase)) return 'aside';
  if (BACKGROUND_READING.test(withoutNumbering(phrase))) return 'background';
  if (/^\w+ \( or (create|add|new)\b/.test(phrase)) return 'ensure';
  const words = phrase
    .replace(/\([^()]*\)/g, '')
    .split(/[ /]+/)
    .filter((word) => word !== '' && !isTaskId(word));
  const stances = new Set<Stance>();
  for (const word of words) {
    const stance = CUES.find(([cue]) => cue.test(word))?.[1];
    if (stance !== undefined) stances.add(stance);
    else if (!NEUTRAL.test(word)) return null;
  }
  if (/\w source|source \w/.test(phrase)) stances.delete('cite');
  const [only, another] = stances;
  if (another !== undefined) return 'list';
  if (only === 'create' && /^new (tests?|code|components?)\b(?! files)/.test(phrase))
    return 'touch';
  // "Extend `crates/till/`:" changes the folder, whose files may be new.
  if (only === 'modify' && phrase.includes('§')) return 'list';
  if (only !== undefined) return only;
  if (words.some((word) => /^tests?$/.test(word))) return 'touch';
  return words.some((word) => /^files?$/.test(word)) ? 'list' : null;
}
