import type { SymbolChanges } from './changes.js';
import type { Mention } from './mentions.js';
import type { Part } from './outline.js';
import { namedSymbols } from './placement.js';
import type { Pointers } from './pointers.js';
import { fingerprint, isDefinition, type Version, versionOf } from './version.js';

/** Something that the spec names, and the parts of the file that hold it. */
interface Subject {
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
function unplaced(label: string, holders: Subject['partsIn'], named: Set<Part>): Subject {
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

function changedLines({ lines }: Pointers, before: Part[], after: Part[]): string[] {
  const kept = new Set(after.map(({ digest }) => digest));
  const edited = before.filter(({ digest }) => !kept.has(digest));
  return lines
    .filter(({ from, to }) => edited.some((part) => part.firstLine <= to && part.lastLine >= from))
    .map(({ label }) => label);
}

export function compareOutlines(
  spec: { mentions: Mention[]; pointers: Pointers },
  before: Part[],
  after: Part[],
): SymbolChanges {
  const versions = [versionOf(before), versionOf(after)];
  const symbols = namedSymbols(spec.mentions, versions);
  if (symbols.length === 0) return { kind: 'whole-file' };

  const parts = new Set(symbols.flatMap((symbol) => versions.flatMap((v) => symbol.partsIn(v))));
  const placed = new Set(symbols.map(({ name }) => name));
  const words = spec.mentions
    .filter(({ name, incidental }) => !incidental && !placed.has(name) && !COMMONPLACE.test(name))
    .map(({ name }) => unplaced(name, (version) => version.using(name), parts));
  const literals = spec.pointers.literals.map((literal) =>
    unplaced(
      literal,
      (version) => version.parts.filter(({ text }) => text.includes(literal)),
      parts,
    ),
  );

  const differs = (subject: Subject): boolean =>
    new Set(versions.map((version) => fingerprint(subject.partsIn(version)))).size > 1;
  const changed = new Set([
    ...[...symbols, ...words, ...literals].filter(differs).map(({ label }) => label),
    ...changedLines(spec.pointers, before, after),
  ]);
  const named = new Set([...symbols.map(({ label }) => label), ...changed]);
  return { kind: 'compared', named: [...named], changed: [...changed] };
}
