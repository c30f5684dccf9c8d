import type { Node } from 'web-tree-sitter';
import type { TypeShape } from '../../model.js';
import { referenceOf } from './references.js';

/** A library's classes whose heirs get no members but those that `Language.implicit` lists, or `adds`. */
const KNOWN: { name: RegExp; library: string; adds?: RegExp }[] = [
  { name: /^(ABC|Protocol|Generic|NamedTuple)$/, library: 'abc|typing|typing_extensions' },
  { name: /^Base(Model|Settings)$/, library: 'pydantic|pydantic_settings' },
  { name: /^Enum$/, library: 'enum', adds: /^(name|value|_\w+_)$/ },
  { name: /^((Int|Str)Enum|(Int)?Flag)$/, library: 'enum', adds: /^[^A-Z]/ },
  { name: /^(Text|Integer)?Choices$/, library: 'django', adds: /^[^A-Z]/ },
];
const BUILT_IN = new Map<string, { adds?: RegExp }>([
  ['object', {}],
  ...['Exception', 'RuntimeError', 'ValueError'].map(
    (name) => [name, { adds: /^(args|with_traceback|add_note)$/ }] as const,
  ),
  ['str', { adds: /^[^A-Z]/ }],
  ['int', { adds: /^[^A-Z]/ }],
]);

/** The repository may have a class of the same name, so the file must import the library's. */
function knownAs(base: Node): { adds?: RegExp } | undefined {
  const parts = base.text.replace(/\[[^]*/, '').split('.');
  const known = KNOWN.find(({ name }) => name.test(parts.at(-1) ?? ''));
  if (!known) return BUILT_IN.get(base.text);
  const { library } = known;
  const imported = new RegExp(
    `^\\s*(from (${library})\\b[\\w.]* import (\\([^)]*|.*)|import (?=(${library})\\b).*)\\b${/^\w*/.exec(base.text)?.[0] ?? ''}\\b`,
    'm',
  );
  return imported.test(base.tree.rootNode.text) ? known : undefined;
}

export function basesOf(written: readonly Node[]): Omit<TypeShape, 'members'> {
  const known = written.map(knownAs);
  const adds = known.flatMap((it) => it?.adds?.source ?? []);
  return {
    bases: written.filter((_, index) => !known[index]).map(referenceOf),
    mayHave: adds.length > 0 ? new RegExp(adds.join('|')) : undefined,
  };
}
