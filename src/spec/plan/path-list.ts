import { isOfTheMachine, withPlainHyphens } from '../../core/paths.js';
import type { ListedPath } from './plan.js';
import { expandBraces } from '../words/braces.js';

const MAX_LINE_LENGTH = 20_000;
const MAX_PATH_LENGTH = 400;

/** A remark in parentheses stands apart from the path; in `app/(shop)/page.tsx` they are its own. */
const ITEM = /(?:\s\([^()]*\)|\{[^{}]*\}|[^,;])+/g;
const REMARK = /^(?:[(#:—–]|--?\s|\/\/)/;
const PLACEHOLDER = /^(?:none|n\/a|tbd|nothing|[.…-]+)$|^\(|[<>]|:\/\/|\.\.\./i;

export interface ListItem extends ListedPath {
  /** What follows the path: `(new)`, `— read only`. */
  remark: string;
}

function cleaned(word: string): string {
  return withPlainHyphens(word)
    .replace(/^\*\*([^*/].*[^*/]\/?)\*\*$/, '$1')
    .replace(/^[`"']+|[`"'.:]+$/g, '')
    .replace(/:\d[\d-]*$/, '')
    .replaceAll('\\', '/')
    .replace(/^(?:@|\.\/)/, '');
}

function endsPath(word: string): boolean {
  return /(?:\/|\*|\.[a-z]\w*)$/i.test(word);
}

/** Words are several paths, one path with spaces in it, or prose, which gives none. */
function pathsIn(words: string[]): string[] {
  const [first = '', ...rest] = words;
  if (rest.length === 0 || words.every(endsPath)) return words;
  const hasSpaces = first.includes('/') && words.findIndex(endsPath) === rest.length;
  return hasSpaces ? [words.join(' ')] : [];
}

/** Splits `a.ts b.ts (new)` into its paths and its remark. */
function itemsOf(text: string, line: number): ListItem[] {
  const words = text.match(/`[^`]+`|"[^"]+"|(?:\{[^{}]*\}|\S)+/g) ?? [];
  const remarkAt = words.findIndex((word) => REMARK.test(`${word} `));
  const named = (remarkAt < 0 ? words : words.slice(0, remarkAt)).filter((word) => word !== 'and');
  if (named.some((word) => word.length > MAX_PATH_LENGTH)) return [];
  const remark = remarkAt < 0 ? '' : words.slice(remarkAt).join(' ');
  return pathsIn(named.map(cleaned))
    .filter((path) => !isOfTheMachine(path))
    .map((path) => path.replace(/^\//, ''))
    .filter((path) => path !== '' && !PLACEHOLDER.test(path))
    .flatMap(expandBraces)
    .map((path) => ({ path, line, remark }));
}

/** The paths on one line of a list, which commas, semicolons or spaces separate. */
export function pathsOn(text: string, line: number): ListItem[] {
  if (text.length > MAX_LINE_LENGTH) return [];
  const list = text.replace(/^\s*(?:[-*+]|\d+\.)\s+/, '');
  const items = (list.match(ITEM) ?? []).flatMap((item) => itemsOf(item, line));
  // Only parentheses say where a remark ends: in `a.ts — used by b.ts, c.ts`, the last is part of it.
  const open = items.findIndex(({ remark }) => /^[^(]/.test(remark));
  return items.filter(({ remark }, index) => open < 0 || index <= open || remark !== '');
}
