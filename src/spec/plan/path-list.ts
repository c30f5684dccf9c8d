import type { ListedPath } from '../../domain/plan.js';

const MAX_LINE_LENGTH = 20_000;
const MAX_PATH_LENGTH = 400;

/** A remark in parentheses stands apart from the path; in `app/(shop)/page.tsx` they are its own. */
const ITEM = /(?:\s\([^()]*\)|\{[^{}]*\}|[^,;])+/g;
const REMARK = /^(?:[(#:—–]|--?\s|\/\/)/;
const PLACEHOLDER = /^(?:none|n\/a|tbd|nothing|[.…-]+)$|^[~$(]|[<>]|:\/\/|\.\.\./i;

export interface Item extends ListedPath {
  /** What follows the path: `(new)`, `— read only`. */
  remark: string;
}

function expandBraces(path: string): string[] {
  const [, before = '', choices, after = ''] = /^([^{]*)\{([^{}]*,[^{}]*)\}(.*)$/.exec(path) ?? [];
  return choices?.split(',').map((choice) => before + choice.trim() + after) ?? [path];
}

function cleaned(word: string): string {
  return word
    .replace(/^\*\*([^*/].*[^*/]\/?)\*\*$/, '$1')
    .replace(/^[`"']+|[`"'.:]+$/g, '')
    .replace(/:\d[\d-]*$/, '')
    .replaceAll('\\', '/')
    .replace(/^(?:@|\.?\/)/, '');
}

function isPathLike(word: string): boolean {
  return word.length <= MAX_PATH_LENGTH && /\/|\.[a-z]/i.test(word);
}

/** Splits `a.ts b.ts (new)` into its paths and its remark. Prose gives no path. */
function itemsOf(text: string, line: number): Item[] {
  const words = text.match(/`[^`]+`|"[^"]+"|(?:\{[^{}]*\}|\S)+/g) ?? [];
  const remarkAt = words.findIndex((word) => REMARK.test(`${word} `));
  const named = (remarkAt < 0 ? words : words.slice(0, remarkAt)).filter((word) => word !== 'and');
  if (named.some((word) => word.length > MAX_PATH_LENGTH)) return [];
  if (named.length > 1 && !named.every(isPathLike)) return [];
  const remark = remarkAt < 0 ? '' : words.slice(remarkAt).join(' ');
  return named
    .map(cleaned)
    .filter((path) => path !== '' && !PLACEHOLDER.test(path))
    .flatMap(expandBraces)
    .map((path) => ({ path, line, remark }));
}

/** The paths on one line of a list, which commas, semicolons or spaces separate. */
export function pathsOn(text: string, line: number): Item[] {
  if (text.length > MAX_LINE_LENGTH) return [];
  const list = text.replace(/^\s*(?:[-*+]|\d+\.)\s+/, '');
  return (list.match(ITEM) ?? []).flatMap((item) => itemsOf(item, line));
}
