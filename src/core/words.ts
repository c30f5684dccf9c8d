import { escapePattern } from './pattern.js';

export function wordsOf(text: string): string[] {
  return text.match(/[\w$]+/g) ?? [];
}

/** `getHTTPStatus` and `get_http_status` both give get, http and status. */
export function partsOfName(name: string): string[] {
  return (name.match(/[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+/g) ?? []).map((it) => it.toLowerCase());
}

/** Matches the name where it is not part of a longer one. */
export function wholeWord(name: string): RegExp {
  const word = escapePattern(name);
  // Starting with the word lets the search skip ahead, which a look-behind in front would not.
  return new RegExp(`${word}(?<![\\w$]${word})(?![\\w$])`);
}
