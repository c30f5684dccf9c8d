import type { Declared, Lookup, Module } from '../lookup.js';
import type { Definition } from '../model.js';

/** Several definitions are overloads, or the parts of one type. */
export type Target = { module: Module } | { declared: Declared[] };

/** Where a reference is written. */
export type Place = Omit<Declared, 'definition'>;

export function declaredIn({ path, planned }: Place, definitions: Definition[]): Declared[] {
  return definitions.map((definition) => ({ path, definition, ...(planned && { planned }) }));
}

export function onlyOne(answer: Lookup<Target>): Declared | undefined {
  const declared = 'found' in answer && 'declared' in answer.found ? answer.found.declared : [];
  return declared.length === 1 ? declared[0] : undefined;
}

/** An inline type is called by the name of what it is the type of. */
export function nameInlineType(
  answer: Lookup<Target>,
  { definition }: Declared,
  isResult = false,
): Lookup<Target> {
  const type = onlyOne(answer);
  if (type?.definition.name !== '') return answer;
  const { name, line, lastLine } = definition;
  return {
    found: {
      declared: declaredIn(type, [{ ...type.definition, name, line, lastLine, isResult }]),
    },
  };
}
