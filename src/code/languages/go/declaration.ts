import type { Node } from 'web-tree-sitter';
import { type Declaration, nameOf, textsOf } from '../language.js';

const SPECS = ['type_spec', 'type_alias', 'const_spec', 'var_spec'];

export function declaration(node: Node): Declaration | null {
  switch (node.type) {
    case 'function_declaration':
      return { names: nameOf(node) };
    case 'method_declaration': {
      const [owner] = textsOf(node.childForFieldName('receiver'), 'type_identifier');
      return { names: nameOf(node), owner };
    }
    // A group is compared whole, because `iota` makes each value depend on its place.
    case 'type_declaration':
    case 'const_declaration':
    case 'var_declaration':
      return {
        names: node.namedChildren
          .flatMap((child) => (child.type === 'var_spec_list' ? child.namedChildren : child))
          .filter(({ type }) => SPECS.includes(type))
          .flatMap(nameOf),
      };
    default:
      return null;
  }
}
