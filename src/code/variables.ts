import { isDeepStrictEqual } from 'node:util';
import type { Node } from 'web-tree-sitter';
import { groupBy } from '../core/group.js';
import { once } from '../core/once.js';
import type { Variables } from './languages/language.js';
import { closest, type Maybe, readAll } from './languages/nodes.js';
import { type CodeReference, type Definition, named, oneOf } from './model.js';
import { withNames } from './substitution.js';

/** Variables that are defined by one another further than this are not followed. */
const MAX_STEPS = 8;

export interface LocalVariables {
  names: ReadonlySet<string>;
  /** The reference at that offset, with each variable replaced by what it holds. */
  replacedIn(reference: CodeReference | null, at: number): CodeReference | null;
}

/** A variable is followed only if its scope binds it once, or always to the same. */
export function variablesIn(root: Node, variables: Variables): LocalVariables {
  const bindings = readAll(root, variables.bindings).map(({ node, item }) => {
    const { startIndex, endIndex } = closest(node, variables.functions) ?? root;
    // Where code does not parse, a block may seem to end early.
    const reach = root.hasError ? undefined : item.reach;
    const at = node.startIndex;
    const held = once((steps: number) => replacedIn(item.value, at, steps + 1));
    return { ...item, reach, at, held, from: startIndex, to: endIndex, ...reach };
  });
  const byName = groupBy(bindings, ({ name }) => name);

  function heldBy(name: string, at: number, steps: number): CodeReference | null {
    const visible = (byName.get(name) ?? []).filter((it) => it.from <= at && at < it.to);
    if (visible.length === 0) return named(name);
    const innermost = Math.max(...visible.map(({ from }) => from));
    const [binding, ...later] = visible.filter(({ from }) => from === innermost);
    const differs = later.some(({ value }) => !isDeepStrictEqual(value, binding?.value));
    // The variable of a comprehension is used before it is bound.
    const isEarly = binding && binding.at > at && !binding.reach;
    return !binding || differs || isEarly || steps === MAX_STEPS ? null : binding.held(steps);
  }

  function replacedIn(
    reference: CodeReference | null,
    at: number,
    steps = 0,
  ): CodeReference | null {
    return withNames(reference, (name) => heldBy(name, at, steps));
  }

  return { names: new Set(byName.keys()), replacedIn };
}

/** What a function gives from outside it. `written` are the references of the `values` that it returns. */
export function resultAmong(
  node: Node,
  variables: Variables,
  values: readonly Maybe[],
  written: readonly (CodeReference | null)[],
): Pick<Definition, 'value' | 'isInferred'> {
  const locals = variablesIn(node, variables);
  const choices = written.map((it, index) => locals.replacedIn(it, values[index]?.startIndex ?? 0));
  return { value: oneOf(choices), isInferred: true };
}
