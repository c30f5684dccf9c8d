import { PLAIN_GREP_FLAG } from '../../vocabulary/commands.js';
import { type Alternative, alternativesOf } from './patterns.js';

/** A `grep` or `rg` over files that it names. */
export interface Search {
  pattern: string;
  paths: string[];
  /** Null if the pattern cannot be read. */
  alternatives: Alternative[] | null;
  ignoresCase: boolean;
}

/** Null for another program, and with a flag such as `-v` or `--include`. */
export function searchOf([program, ...args]: string[]): Search | null {
  if (program !== 'grep' && program !== 'rg') return null;
  const flags = args.filter((word) => word.startsWith('-'));
  const [pattern, ...paths] = args.filter((word) => !word.startsWith('-'));
  const has = (letters: RegExp): boolean => flags.some((it) => letters.test(it));
  // These two take a value in `rg`.
  const isPlain =
    flags.every((it) => PLAIN_GREP_FLAG.test(it)) && !(program === 'rg' && has(/[Er]$/));
  if (!isPlain || pattern === undefined || paths.length === 0) return null;
  const isExtended = program === 'rg' || has(/[EP]/);
  const syntax = has(/F|fixed/) ? 'fixed' : isExtended ? 'extended' : 'basic';
  return {
    pattern,
    paths,
    alternatives: alternativesOf(pattern, syntax),
    ignoresCase: has(/^-\w*i/),
  };
}

function folded(text: string, { ignoresCase }: Search): string {
  return ignoresCase ? text.toLowerCase() : text;
}

/** False only if the search finds nothing in the text. */
export function mayFind(search: Search, text: string): boolean {
  const whole = folded(text, search);
  return (
    search.alternatives?.some(({ pieces }) =>
      pieces.every((piece) => whole.includes(folded(piece, search))),
    ) ?? true
  );
}

/** True only if it finds something. */
export function surelyFinds(search: Search, text: string): boolean {
  const whole = folded(text, search);
  return (search.alternatives ?? []).some(
    ({ literal }) => literal !== null && whole.includes(folded(literal, search)),
  );
}
