import { without } from '../../core/group.js';
import { escapePattern } from '../../core/pattern.js';
import { tokensOf } from '../tokens.js';

/** The tokens of a function's parameters and result. */
export type WrittenSignature = string[];

const MAX_LENGTH = 4000;
const LAMBDA = /(?<lambda>\s*[:=]\s*(?:async\s*)?)?(?<keyword>function\s*)?/;
const TYPE_PARAMETERS = / ?(?:<[^()]{0,200}>|\[[^()]{0,200}\])?/;
const TYPE_BEFORE = /(?<!\S)(?!(?:const|let|var|function) )[\w<>[\]?]{1,80} $/;
const TYPE_AFTER = /^([^{;=\n]*)(=>)?/;

/** Of the first function of that name in `text`; null if there is none. */
export function signatureIn(path: string, text: string, name: string): WrittenSignature | null {
  const outsideDecorator = String.raw`(?<![\w$]|@[\w.]{0,80})`;
  const pattern = [outsideDecorator, escapePattern(name), LAMBDA.source, TYPE_PARAMETERS.source];
  const start = new RegExp(`${pattern.join('')}(?=\\()`).exec(text);
  if (!start) return null;
  const rest = text.slice(start.index + start[0].length).slice(0, MAX_LENGTH);
  let depth = 0;
  for (const { 0: bracket, index } of rest.matchAll(/[()]/g)) {
    depth += bracket === '(' ? 1 : -1;
    if (depth > 0) continue;
    const [, after = '', arrow] = TYPE_AFTER.exec(rest.slice(index + 1)) ?? [];
    // `const tax = (rate + 1) / 2` is no function.
    if (start.groups?.lambda && !start.groups.keyword && !arrow) return null;
    const before = TYPE_BEFORE.exec(text.slice(0, start.index).slice(-100))?.[0] ?? '';
    return tokensOf(path, `${before}${rest.slice(0, index + 1)}${after}`);
  }
  return null;
}

function onlyGainsOptions(old: WrittenSignature, now: WrittenSignature): boolean {
  const added = without(now, old);
  const isOptional = added.some((it) => it === '?' || it === '=') && !added.includes('required');
  return isOptional && without(old, now).length === 0;
}

/**
 * Whether one of a name's signatures is no longer there. A new overload breaks no call, and nor does
 * an optional parameter, which is all that matters if only a code sample has the name.
 */
export function losesSignature(
  old: (WrittenSignature | null)[],
  now: (WrittenSignature | null)[],
  { incidental }: { incidental: boolean },
): boolean {
  const isKept = (one: WrittenSignature): boolean =>
    now.some(
      (other) =>
        !other || other.join() === one.join() || (incidental && onlyGainsOptions(one, other)),
    );
  return now.length > 0 && old.some((one) => one && !isKept(one));
}
