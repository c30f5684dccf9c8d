import type { Listing } from '../listing.js';

/** Only the end of a long paragraph introduces what is under it. */
const LEAD_CHARACTERS = 200;

/** "Replace with:", "To:", "After:". The block before it is the old text. */
const SHOWS_NEW =
  /^((and |then )?(replace|change)d? ((it|this|them|that)( \w+){0,2} )?)?(with|to|by)( this| the following)?$|^(after|becomes|new)( \(.*\))?$/;
/** "Before:", "Current code (line 4):", "Find this block:", "It currently reads:". */
const SHOWS_OLD =
  /^(before|old|(current|existing|old) (code|line|lines|block|text))( (in|from|at) \S+)?( \(.*\))?$|^(in \S+ )?(find|locate|remove|delete)( (this|these|the following)( \w+){0,2})?( \(.*\))?$|\b(currently|today) (reads|contains|has|is)$/;
const SHOWS_SOURCE = /^((copied |existing \w+ )?from|source) \S*[./]/;

/** The last sentence, in lower case and without markup. */
export function cueIn(text: string): string {
  const lastLine = text.slice(text.lastIndexOf('\n') + 1).slice(-LEAD_CHARACTERS);
  const plain = lastLine.replace(/[*`]|<!--|-->|[:,](?=\s|$)/g, '').replace(/[\s:.]+$/, '');
  return (plain.split(/[.!?] (?=[A-Z])/).at(-1) ?? '').trim().toLowerCase();
}

export function showsNew(cue: string): boolean {
  return SHOWS_NEW.test(cue);
}

/** `cue` introduces the code, and `next` the code block right after it. */
export function roleOf(cue: string, next: string | null): Listing['role'] | null {
  const isReplaced = next !== null && showsNew(next) && !showsNew(cue);
  if (isReplaced || SHOWS_OLD.test(cue)) return 'quoted';
  return SHOWS_SOURCE.test(cue) ? 'outlined' : null;
}
