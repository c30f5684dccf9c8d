import type { CodeName } from '../../spec/code-names.js';
import type { CitedLines } from '../../spec/spec.js';
import type { Part } from './outline.js';
import { namedSymbols } from './placement.js';
import { fingerprint, isDefinition, type Version, versionOf } from './version.js';

/** What became of the symbols that a spec names in one changed file. */
export type SymbolChanges =
  /** `named` is never empty; `changed` is the part of it that base edited or removed. */
  | { kind: 'compared'; named: string[]; changed: string[] }
  /** The spec names no symbol of the file, so the whole file counts. */
  | { kind: 'whole-file' }
  /** The spec names symbols, but the language has no grammar or the file does not parse. */
  | { kind: 'unreadable'; reason: string };

/** Something that the spec names, and the parts of the file that hold it. */
interface ComparedCode {
  label: string;
  partsIn(version: Version): Part[];
}

/** Words in backticks that say nothing of where in a file the spec looks. */
const COMMONPLACE =
  /^(true|false|null|nil|none|undefined|void|string|str|number|int|bool(ean)?|any|error|err|ok|self|this|return|async|await|const|let|if|else|.)$/i;

const PLAIN_WORD = /^[a-z]+$/;

/**
 * A field, a nested function or a route is no symbol, so whatever holds it stands in for it.
 * If a named symbol uses it, as it does its parameters, other functions' uses do not count.
 * Nor do they for a plain word such as `name`, which half of all functions use.
 */
function unplaced(label: string, holders: ComparedCode['partsIn'], named: Set<Part>): ComparedCode {
  return {
    label,
    partsIn(version) {
      const parts = holders(version);
      const isExplained =
        PLAIN_WORD.test(label) || parts.some((part) => named.has(part) && isDefinition(part));
      return isExplained ? parts.filter((part) => part.hasMembers || !isDefinition(part)) : parts;
    },
  };
}

export function compareOutlines(
  spec: { names: CodeName[]; literals: string[]; lines: CitedLines[] },
  before: Part[],
  after: Part[],
): SymbolChanges {
  const versions = [versionOf(before), versionOf(after)];
  const symbols = namedSymbols(spec.names, versions);
  if (symbols.length === 0) return { kind: 'whole-file' };

  const parts = new Set(symbols.flatMap((symbol) => versions.flatMap((v) => symbol.partsIn(v))));
  const placed = new Set(symbols.map(({ name }) => name));
  const words = spec.names
    .filter(({ name, incidental }) => !incidental && !placed.has(name) && !COMMONPLACE.test(name))
    .map(({ name }) => unplaced(name, (version) => version.using(name), parts));
  const literals = spec.literals.map((literal) =>
    unplaced(
      literal,
      (version) => version.parts.filter(({ text }) => text.includes(literal)),
      parts,
    ),
  );

  const differs = (subject: ComparedCode): boolean =>
    new Set(versions.map((version) => fingerprint(subject.partsIn(version)))).size > 1;
  const kept = new Set(after.map(({ digest }) => digest));
  const isEdited = ({ first, last }: CitedLines): boolean =>
    before.some(
      (part) => !kept.has(part.digest) && part.firstLine <= last && part.lastLine >= first,
    );
  const changed = new Set([
    ...[...symbols, ...words, ...literals].filter(differs).map(({ label }) => label),
    ...spec.lines.filter(isEdited).map(({ text }) => text),
  ]);
  const named = new Set([...symbols.map(({ label }) => label), ...changed]);
  return { kind: 'compared', named: [...named], changed: [...changed] };
}
