import { isIdentifier } from '../../spec/grammar/citations.js';
import type { CodeName } from '../../spec/code-names.js';
import type { CitedLines } from '../../spec/spec.js';
import type { Part } from './outline.js';
import { type NamedSymbol, namedSymbols } from './placement.js';
import { losesSignature, signatureIn } from './signature.js';
import { fingerprint, isDefinition, type Version, versionOf } from './version.js';

/** What became of one thing that a spec names in a changed file. */
export interface NameChange {
  label: string;
  /** `nearby` is a change to its members, its uses or whatever holds it, but not to itself. */
  kind: 'none' | 'nearby' | 'edited' | 'signature' | 'removed';
  /** For `signature`: the new one. */
  signature?: string;
}

/** Something that the spec names, and the parts of the file that hold it. */
interface ComparedCode {
  label: string;
  partsIn: (version: Version) => Part[];
}

const CONSTANT = /^[A-Z][A-Z\d_]{4,}$/;

/**
 * A field, a nested function or a route is no symbol, so whatever holds it stands in for it.
 * If a named symbol uses it, as it does its parameters, other functions' uses do not count.
 */
function unplaced(label: string, holders: ComparedCode['partsIn'], named: Set<Part>): ComparedCode {
  return {
    label,
    partsIn(version) {
      const parts = holders(version);
      const isExplained = parts.some((part) => named.has(part) && isDefinition(part));
      return isExplained ? parts.filter((part) => part.hasMembers || !isDefinition(part)) : parts;
    },
  };
}

function differs(partsIn: ComparedCode['partsIn'], versions: Version[]): boolean {
  return new Set(versions.map((version) => fingerprint(version, partsIn(version)))).size > 1;
}

function changeOf(path: string, symbol: NamedSymbol, versions: Version[]): NameChange {
  const { label, name, incidental, definitionsIn, partsIn } = symbol;
  if (!differs(partsIn, versions)) return { label, kind: 'none' };
  const [old = [], now = []] = versions.map((version) =>
    definitionsIn(version).map(({ text, hasMembers }) =>
      hasMembers ? null : signatureIn(path, text, name),
    ),
  );
  if (now.length === 0 && old.length > 0) return { label, kind: 'removed' };
  if (losesSignature(old, now, symbol)) {
    return { label, kind: 'signature', signature: now.join() };
  }
  return { label, kind: !incidental && differs(definitionsIn, versions) ? 'edited' : 'nearby' };
}

/** Empty if the spec names no symbol of the file. */
export function compareOutlines(
  path: string,
  spec: { names: CodeName[]; literals: string[]; lines: CitedLines[] },
  outlines: [before: Part[], after: Part[]],
): NameChange[] {
  const [before, after] = [versionOf(path, outlines[0]), versionOf(path, outlines[1])];
  const versions = [before, after];
  const symbols = namedSymbols(spec.names, versions);
  if (symbols.length === 0) return [];

  const parts = new Set(symbols.flatMap((symbol) => versions.flatMap((v) => symbol.partsIn(v))));
  const placed = new Set(symbols.map(({ name }) => name));
  const words = spec.names
    .filter(({ name, incidental }) => !incidental && !placed.has(name))
    .filter(({ name }) => isIdentifier(name) || CONSTANT.test(name))
    .map(({ name }) => unplaced(name, (version) => version.using(name), parts));
  const literals = spec.literals.map((literal) =>
    unplaced(
      literal,
      (version) => version.parts.filter(({ text }) => text.includes(literal)),
      parts,
    ),
  );
  const isKept = (part: Part): boolean =>
    after.parts.some((other) => after.codeOf(other) === before.codeOf(part));
  const isEdited = ({ first, last }: CitedLines): boolean =>
    before.parts.some((part) => part.firstLine <= last && part.lastLine >= first && !isKept(part));
  const nearby = new Set([
    ...[...words, ...literals]
      .filter(({ partsIn }) => differs(partsIn, versions))
      .map(({ label }) => label),
    ...spec.lines.filter(isEdited).map(({ text }) => text),
  ]);
  return [
    ...symbols.map((symbol) => changeOf(path, symbol, versions)),
    ...[...nearby].map((label) => ({ label, kind: 'nearby' as const })),
  ];
}
