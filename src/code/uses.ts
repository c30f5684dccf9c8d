import { isDeepStrictEqual } from 'node:util';
import type { Node } from 'web-tree-sitter';
import { groupBy } from '../core/group.js';
import type { Usage } from './languages/language.js';
import { closest, lineOf, readAll } from './languages/nodes.js';
import { type CodeReference, named, type SourceWithUses, type Use, withNames } from './model.js';
import { looksDeclared } from './scan.js';

/** Variables that are defined by one another further than this are not followed. */
const MAX_STEPS = 8;
const OF_A_COMMENT = /^\s*\* |``\w/;
const QUOTE = /(?<!\\)"/g;

/** Whether an error stands between the links of a chain, which may then be those of two statements. */
function isBroken(node: Node | null): boolean {
  if (!node?.hasError) return false;
  return node.children.some((it) => it.isError || it.isMissing) || isBroken(node.firstNamedChild);
}

/** The uses in a tree. A variable is followed only if its scope binds it once, or always to the same. */
export function usesIn(root: Node, usage?: Usage): Pick<SourceWithUses, 'uses' | 'locals'> {
  if (!usage) return { uses: [], locals: new Set() };
  const bindings = readAll(root, usage.bindings).map(({ node, item }) => {
    const { startIndex, endIndex } = closest(node, usage.functions) ?? root;
    // Where code does not parse, a block may seem to end early.
    const reach = root.hasError ? undefined : item.reach;
    return { ...item, reach, at: node.startIndex, from: startIndex, to: endIndex, ...reach };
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
    if (!binding?.value || differs || isEarly || steps === MAX_STEPS) return null;
    return withNames(binding.value, (it) => heldBy(it, binding.at, steps + 1));
  }

  // In a piece that does not parse, the head of a method reads as a call, and the end of a comment as code.
  const lines = root.hasError ? root.text.split('\n') : [];
  function isMisread({ reference, line }: Use): boolean {
    const text = lines[line - lineOf(root)] ?? '';
    return (
      OF_A_COMMENT.test(text) || (reference.kind === 'name' && looksDeclared(text, reference.name))
    );
  }

  // A piece that starts inside a string has text where code should be.
  const cutsString = root.hasError && (root.text.match(QUOTE)?.length ?? 0) % 2 === 1;

  const uses = readAll(root, usage.uses).flatMap(({ node, item }) => {
    if (cutsString || isBroken(node) || isMisread(item)) return [];
    const reference =
      item.role === 'fixture'
        ? item.reference
        : withNames(item.reference, (it) => heldBy(it, node.startIndex, 0));
    return reference ? [{ ...item, reference }] : [];
  });
  return { uses, locals: new Set(byName.keys()) };
}
