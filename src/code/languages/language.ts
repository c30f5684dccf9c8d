import type { Node } from 'web-tree-sitter';

/** What one statement of a file, or one member of a type, declares. */
export interface Declaration {
  names: string[];
  /** The type that it belongs to, where it is written outside that type. */
  owner?: string;
  /** The node whose children are its members. */
  body?: Node | null;
}

export interface Language {
  /** Tree-sitter grammars by file extension. */
  grammars: Partial<Record<string, string>>;
  /** Whose they are, for the bundle's licence notice. */
  credit: string;
  /** Null for what declares no symbol, such as an import or a field. */
  declaration(node: Node): Declaration | null;
  /** Whether the node belongs to the declaration after it, as an attribute does. */
  isPrefix?(node: Node): boolean;
}

export function nameOf(node: Node): string[] {
  return node.childrenForFieldName('name').map((name) => name.text);
}

export function withMembers(node: Node): Declaration {
  return { names: nameOf(node), body: node.childForFieldName('body') };
}

/** The text of the node and of its descendants that have one of these types. */
export function textsOf(node: Node | null, ...types: string[]): string[] {
  return node?.descendantsOfType(types).map((found) => found.text) ?? [];
}
