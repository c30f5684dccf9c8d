import { sha256 } from '../../domain/digest.js';
import { type Mention, wordsOf } from './mentions.js';
import type { Definition, Outline } from './outline.js';

/** One version of a file, indexed by name. */
interface Version {
  byName: Map<string, Definition[]>;
  byOwner: Map<string, Definition[]>;
  /** The uses of each word outside all definitions. */
  looseUses: Map<string, string[]>;
}

export interface NamedSymbol {
  /** As the spec qualifies it. */
  label: string;
  changed: boolean;
  /** Its parts, before and after. */
  definitions: Definition[];
}

export function indexBy<Item>(items: Item[], keys: (item: Item) => string[]): Map<string, Item[]> {
  const index = new Map<string, Item[]>();
  for (const item of items) {
    for (const key of new Set(keys(item))) {
      const group = index.get(key) ?? [];
      group.push(item);
      index.set(key, group);
    }
  }
  return index;
}

function versionOf({ definitions, rest }: Outline): Version {
  return {
    byName: indexBy(definitions, ({ names }) => names.map((name) => name.replace(/^#/, ''))),
    byOwner: indexBy(definitions, ({ owners }) => owners),
    looseUses: indexBy(wordsOf(rest), (word) => [word]),
  };
}

/** Overloads and namesakes all count, in any order. */
function fingerprint(definitions: Definition[]): string {
  return definitions
    .map(({ owners, ownerHeaders, text }) => sha256([...owners, ...ownerHeaders, text].join('\n')))
    .sort()
    .join();
}

/** The mentions that are symbols of the file, on either side, and whether each changed. */
export function namedSymbols(mentions: Mention[], before: Outline, after: Outline): NamedSymbol[] {
  const versions = [versionOf(before), versionOf(after)];
  const isOwner = (name: string): boolean => versions.some(({ byOwner }) => byOwner.has(name));
  const isDefined = (name: string): boolean => versions.some(({ byName }) => byName.has(name));

  const targets = new Map<string, Mention>();
  for (const { name, qualifier } of mentions) {
    const owner = qualifier !== null && isOwner(qualifier) ? qualifier : null;
    const isMember = versions.some(({ byName }) =>
      byName.get(name)?.some(({ owners }) => owner === null || owners.includes(owner)),
    );
    if (isMember) targets.set(owner ? `${owner}.${name}` : name, { name, qualifier: owner });
    // `Status.Open` and `config.port` are parts of `Status` and `config`.
    else if (qualifier && isDefined(qualifier)) {
      targets.set(qualifier, { name: qualifier, qualifier: null });
    }
  }

  const own = ({ name, qualifier }: Mention, { byName }: Version): Definition[] =>
    byName.get(name)?.filter(({ owners }) => !qualifier || owners.includes(qualifier)) ?? [];
  // In "`total()` of `Cart`", the class only says where the method is.
  const narrowed = new Set(
    [...targets.values()].flatMap((target) =>
      versions.flatMap((version) => own(target, version).flatMap(({ owners }) => owners)),
    ),
  );

  return [...targets].map(([label, target]) => {
    const sides = versions.map((version) => {
      const members = narrowed.has(target.name) ? [] : (version.byOwner.get(target.name) ?? []);
      const definitions = [...own(target, version), ...members];
      // An export list or a registration that drops the name changes the symbol too.
      const uses = version.looseUses.get(target.name)?.length ?? 0;
      return { definitions, state: `${uses} ${fingerprint(definitions)}` };
    });
    return {
      label,
      changed: sides[0]?.state !== sides[1]?.state,
      definitions: sides.flatMap(({ definitions }) => definitions),
    };
  });
}
