import type { Node } from 'web-tree-sitter';
import {
  type Arguments,
  type Definition,
  type Import,
  memberOf,
  type CodeReference,
  type Use,
} from '../model.js';
import type { Binding, Readers } from './language.js';

export type Maybe = Node | null | undefined;

/** Follows a path of field names. */
export function field(node: Maybe, ...names: string[]): Node | null {
  return names.reduce((at, name) => at?.childForFieldName(name) ?? null, node ?? null);
}

/** The named children without comments; with `types`, only those. */
export function children(node: Maybe, ...types: string[]): Node[] {
  return (node?.namedChildren ?? []).filter(({ type }) =>
    types.length > 0 ? types.includes(type) : !type.endsWith('comment'),
  );
}

/** The function that a call calls and, for a method, on what. In TypeScript's grammar or Rust's. */
export function methodOf(call: Maybe): { name: string; receiver: Maybe } {
  const callee = call?.type === 'call_expression' ? field(call, 'function') : null;
  const name = field(callee, 'property') ?? field(callee, 'field') ?? callee;
  return { name: name?.text ?? '', receiver: field(callee, 'object') ?? field(callee, 'value') };
}

export function hasToken(node: Node, token: string): boolean {
  return node.children.some(({ type }) => type === token);
}

/** It walks down from the root, as each call of `parent` would. */
export function closest(node: Node, types: readonly string[]): Node | null {
  let found: Node | null = null;
  let at: Node | null = node.tree.rootNode;
  for (; at && at.id !== node.id; at = at.childWithDescendant(node)) {
    if (types.includes(at.type)) found = at;
  }
  return found;
}

export function lineOf(node: Node): number {
  return node.startPosition.row + 1;
}

export function unquoted(node: Node): string {
  return node.text.replace(/^["'`]|["'`]$/g, '');
}

/** One reader for several types of node. */
export function each<Item>(types: readonly string[], read: (node: Node) => Item[]): Readers<Item> {
  return Object.fromEntries(types.map((type) => [type, read]));
}

export function readAll<Item>(
  root: Node,
  readers: Readers<Item> = {},
): { node: Node; item: Item }[] {
  return root
    .descendantsOfType(Object.keys(readers))
    .filter(({ isNamed }) => isNamed)
    .flatMap((node) => (readers[node.type]?.(node) ?? []).map((item) => ({ node, item })));
}

type Details = Omit<Definition, 'name' | 'line' | 'lastLine'>;

/** Nothing if the name is missing, as it can be in code that does not parse. */
export function define(node: Node, name: Maybe | string, details: Details): Definition[] {
  const text = typeof name === 'string' ? name : name && unquoted(name);
  if (!text) return [];
  return [{ name: text, line: lineOf(node), lastLine: node.endPosition.row + 1, ...details }];
}

/** Nothing if what it imports cannot be followed. Unless `more` says otherwise, only its file sees the name. */
export function importing(
  node: Node,
  reference: CodeReference | null,
  as: string | null,
  more?: Partial<Import>,
): Import[] {
  return reference ? [{ line: lineOf(node), reference, as, reach: 'file', ...more }] : [];
}

export function bind(name: Maybe, value: CodeReference | null): Binding[] {
  return name ? [{ name: name.text, value }] : [];
}

/** Every name in a pattern, with nothing known of its value. */
export function bindAll(pattern: Maybe, ...types: string[]): Binding[] {
  const names = pattern?.descendantsOfType(['identifier', ...types]) ?? [];
  return names.flatMap((name) => bind(name, null));
}

/** The bindings, as ones that hold from an offset to the end of a node. */
export function within(
  bindings: Binding[],
  scope: Maybe,
  from = scope?.startIndex ?? 0,
): Binding[] {
  return bindings.map((it) => (scope ? { ...it, reach: { from, to: scope.endIndex } } : it));
}

export function useMember(
  of: CodeReference | null,
  name: Maybe,
  role: Use['role'] = 'member',
): Use[] {
  const reference = memberOf(of, name ? unquoted(name) : undefined);
  return reference && name ? [{ line: lineOf(name), reference, role }] : [];
}

/** `counted` is left out for a language whose calls are not compared with signatures. */
export function useCall(reference: CodeReference | null, list: Maybe, counted?: Arguments): Use[] {
  if (!reference || !list) return [];
  // `f(/* as before */)` and `f(a, ...)` leave arguments out.
  const isElided = list.namedChildren.some(({ type }) => type.endsWith('comment'));
  const given =
    counted && !list.hasError ? { ...counted, count: isElided ? null : counted.count } : undefined;
  return [{ line: lineOf(list), reference, role: 'call', arguments: given }];
}
