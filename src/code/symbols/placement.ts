import type { CodeName } from '../../spec/code-names.js';
import type { Part } from './outline.js';
import { isDefinition, type Version } from './version.js';

/** A symbol of the file, on either side, that the spec names. */
export interface NamedSymbol {
  name: string;
  /** With its class, if the spec gives it. */
  label: string;
  /** Only a code sample, or prose that may mean something else, names it. */
  incidental: boolean;
  /** Overloads and namesakes all count. */
  definitionsIn: (version: Version) => Part[];
  /** Its definitions, its members and the statements that use it. */
  partsIn: (version: Version) => Part[];
}

type PlacedSymbol = Pick<CodeName, 'name' | 'qualifier'>;

function definitionsOf({ name, qualifier }: PlacedSymbol, version: Version): Part[] {
  return version.named(name).filter(({ owners }) => !qualifier || owners.includes(qualifier));
}

function targetOf({ name, qualifier }: CodeName, versions: Version[]): PlacedSymbol | undefined {
  const readings: PlacedSymbol[] = [{ name, qualifier }];
  if (qualifier) {
    // `cart.total()` goes through a variable or a module; `Order.total()` is another type's.
    if (!/^[A-Z]/.test(qualifier)) readings.push({ name, qualifier: null });
    // `Status.Open` and `config.port` are parts of `Status` and `config`.
    readings.push({ name: qualifier, qualifier: null });
  }
  return readings.find((one) => versions.some((version) => definitionsOf(one, version).length > 0));
}

export function namedSymbols(names: CodeName[], versions: Version[]): NamedSymbol[] {
  const placed = names.flatMap((name) => {
    const target = targetOf(name, versions);
    return target ? { ...target, incidental: name.incidental } : [];
  });
  const targets = new Map(
    placed
      .toSorted((one, other) => Number(other.incidental) - Number(one.incidental))
      .map((target) => [[target.qualifier ?? [], target.name].flat().join('.'), target]),
  );
  // In "`total()` of `Cart`", the class says where the method is. Its other methods do not count.
  const narrowed = new Set(
    placed
      .filter(({ incidental }) => !incidental)
      .flatMap((target) => versions.flatMap((version) => definitionsOf(target, version)))
      .flatMap(({ owners }) => owners),
  );
  return [...targets].map(([label, target]) => ({
    ...target,
    label,
    definitionsIn: (version) => definitionsOf(target, version),
    partsIn: (version) => [
      ...definitionsOf(target, version),
      ...(narrowed.has(target.name) ? [] : version.membersOf(target.name)),
      // Such as the statement that exports it, or registers it as a route.
      ...version.using(target.name).filter((part) => !isDefinition(part)),
    ],
  }));
}
