import type { Node } from 'web-tree-sitter';
import { type Declaration, nameOf, textsOf, withMembers } from '../language.js';

export function declaration(node: Node): Declaration | null {
  switch (node.type) {
    case 'function_item':
    case 'function_signature_item':
    case 'struct_item':
    case 'enum_item':
    case 'union_item':
    case 'type_item':
    case 'const_item':
    case 'static_item':
    case 'macro_definition':
      return { names: nameOf(node) };
    case 'trait_item':
    case 'mod_item':
      return withMembers(node);
    case 'impl_item': {
      const type = node.childForFieldName('type');
      const names = textsOf(type, 'type_identifier', 'primitive_type').slice(0, 1);
      return { names, body: node.childForFieldName('body') };
    }
    default:
      return null;
  }
}
