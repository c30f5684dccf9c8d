import { isDeepStrictEqual } from 'node:util';
import type { Declared, Lookup, Module } from '../lookup.js';
import type { Definition } from '../model.js';

/** Several definitions are overloads, or the parts of one type. */
export type Target = { module: Module } | { declared: Declared[] };

/** Where a reference is written. */
export type Place = Omit<Declared, 'definition'>;

export function declaredIn({ path, planned, given }: Place, definitions: Definition[]): Declared[] {
  return definitions.map((definition) => ({ path, definition, planned, given }));
}

export function onlyOne(answer: Lookup<Target>): Declared | undefined {
  const declared = 'found' in answer && 'declared' in answer.found ? answer.found.declared : [];
  return declared.length === 1 ? declared[0] : undefined;
}

/** The overloads that may take so many arguments. If there is none, a base has the one that is meant. */
export function taking(target: Target, count: number | undefined): Lookup<Target> {
  if (count === undefined || 'module' in target) return { found: target };
  const declared = target.declared.filter(
    ({ definition }) => (definition.arity ?? count) === count,
  );
  return { found: { declared } };
}

/** The only definition, or the first of overloads that all return the same. */
export function withOneResult(answer: Lookup<Target>): Declared | undefined {
  const declared = 'found' in answer && 'declared' in answer.found ? answer.found.declared : [];
  const [first, ...others] = declared.map(({ path, definition: { kind, value, isAsync } }) => ({
    path,
    kind,
    value,
    isAsync,
  }));
  const agree = others.every((it) => it.kind === 'function' && isDeepStrictEqual(it, first));
  return agree && declared.every((it) => it.given === declared[0]?.given) ? declared[0] : undefined;
}

/** An inline type is called by the name of what it is the type of. */
export function nameInlineType(target: Target, holder?: Declared, isResult = false): Target {
  const type = onlyOne({ found: target });
  if (!holder || type?.definition.name !== '') return target;
  const { name, line, lastLine } = holder.definition;
  return { declared: declaredIn(type, [{ ...type.definition, name, line, lastLine, isResult }]) };
}
