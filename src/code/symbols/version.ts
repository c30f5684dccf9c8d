import { groupByEach } from '../../core/group.js';
import { once } from '../../core/once.js';
import { wordsOf } from '../../core/words.js';
import { bareCode } from '../tokens.js';
import type { Part } from './outline.js';

/** One side of a changed file, with its parts by name, by owner and by the words in them. */
export interface Version {
  parts: Part[];
  named(name: string): Part[];
  membersOf(owner: string): Part[];
  using(word: string): Part[];
  /** Without comments and formatting. */
  codeOf(part: Part): string;
}

function indexBy(parts: Part[], keys: (part: Part) => string[]): (key: string) => Part[] {
  const index = groupByEach(parts, (part) => new Set(keys(part)));
  return (key) => index.get(key) ?? [];
}

export function versionOf(path: string, parts: Part[]): Version {
  const codeOf = once(({ ownerHeaders, text }: Part) =>
    [ownerHeaders, text].map((it) => bareCode(path, it)).join('\n'),
  );
  return {
    parts,
    named: indexBy(parts, ({ names }) => names.map((name) => name.replace(/^#/, ''))),
    membersOf: indexBy(parts, ({ owners }) => owners),
    using: indexBy(parts, ({ text }) => wordsOf(text)),
    codeOf,
  };
}

export function isDefinition({ names }: Part): boolean {
  return names.length > 0;
}

/** A list of imports or exports. Only whether it holds a name matters, not what else it holds. */
function isList(part: Part): boolean {
  return !isDefinition(part) && /^(import|from|use|pub use|__all__)\b|^[^(:]*$/.test(part.text);
}

/** Equal when the parts are, in any order. */
export function fingerprint(version: Version, parts: Part[]): string {
  return parts
    .map((part) => (isList(part) ? 'listed' : version.codeOf(part)))
    .sort()
    .join();
}
