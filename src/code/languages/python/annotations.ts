import {
  applied,
  CALL,
  type CodeReference,
  implied,
  inline,
  instanceOf,
  ITEM,
  memberOf,
  named,
  oneOf,
} from '../../model.js';
import type { Maybe } from '../nodes.js';

/** Stands, as a member, for what a subscript gives. */
export const BY_KEY = `${ITEM} by key`;

const LIST =
  /(^|\.)(list|List|set|Set|frozenset|deque|Sequence|Collection|(Async)?(Iterable|Iterator|Generator))$/;
const DICTIONARY = /(^|\.)(dict|Dict|defaultdict|(Mutable)?Mapping)$/;

/** Real ones are far shorter, and each level of brackets reads the text again. */
const MAX_CHARACTERS = 500;

/** The parts between the separators that no bracket holds. */
function split(text: string, separator: string): string[] {
  const parts = [''];
  let depth = 0;
  for (const character of text) {
    if ('[('.includes(character)) depth++;
    if ('])'.includes(character)) depth--;
    if (depth === 0 && character === separator) parts.push('');
    else parts.push(`${parts.pop() ?? ''}${character}`);
  }
  return parts.map((it) => it.trim()).filter(Boolean);
}

function unionOf(choices: string[]): CodeReference | null {
  return oneOf(choices.filter((it) => it !== 'None').map(typeWritten));
}

/** A loop over it gives keys, so a subscript has a member of its own. */
function dictionaryOf(type: CodeReference | null): CodeReference | null {
  const members = [
    implied(BY_KEY, 'value', instanceOf(type)),
    implied('get', 'function', type),
    implied('values', 'function', listOf(type)),
  ];
  return type && inline(members, [null]);
}

export function listOf(type: CodeReference | null): CodeReference | null {
  const members = [ITEM, BY_KEY].map((name) => implied(name, 'value', instanceOf(type)));
  return type && inline(members, [null]);
}

function genericOf(name: string, given: string[]): CodeReference | null {
  const [first = '', second = ''] = given;
  switch (name.replace(/^(typing(_extensions)?|t|(collections\.)?abc|orm)\./, '')) {
    case 'Optional':
    case 'Union':
      return unionOf(given);
    case 'Annotated':
    case 'ClassVar':
    case 'Final':
    case 'Mapped':
      return typeWritten(first);
    case 'Callable':
      return inline([implied(CALL, 'function', typeWritten(second))], [null]);
    case 'tuple':
    case 'Tuple':
      return second === '...' ? listOf(typeWritten(first)) : null;
    default:
      if (LIST.test(name)) return listOf(typeWritten(first));
      if (DICTIONARY.test(name)) return dictionaryOf(typeWritten(second));
      return applied(typeWritten(name), given.map(typeWritten));
  }
}

/** It is read as text, since much of it may stand in quotes. */
function typeWritten(written: string): CodeReference | null {
  if (written.length > MAX_CHARACTERS) return null;
  const text = written.replace(/["']/g, '').trim();
  const choices = split(text, '|');
  if (choices.length > 1) return unionOf(choices);
  const [, name, given] = /^([\w.]+)(?:\[([^]*)\])?$/.exec(text) ?? [];
  if (name === undefined || /(^|\.)Literal$/.test(name)) return null;
  if (given !== undefined) return genericOf(name, split(given, ','));
  const [first = '', ...rest] = name.split('.');
  return first ? rest.reduce<CodeReference | null>(memberOf, named(first)) : null;
}

/** `Cart`, `"shop.Cart"`, `Optional[Cart]` and `Cart | None` all give `Cart`. */
export function typeOf(annotation: Maybe): CodeReference | null {
  return annotation ? typeWritten(annotation.text) : null;
}
