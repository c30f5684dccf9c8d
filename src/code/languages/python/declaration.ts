import type { Node } from 'web-tree-sitter';
import { type Declaration, nameOf, textsOf, withMembers } from '../language.js';

export function declaration(node: Node): Declaration | null {
  switch (node.type) {
    case 'decorated_definition':
      return node.lastNamedChild && declaration(node.lastNamedChild);
    case 'function_definition':
      return { names: nameOf(node) };
    case 'class_definition':
      return withMembers(node);
    case 'type_alias_statement':
      return { names: textsOf(node, 'identifier').slice(0, 1) };
    case 'expression_statement':
      return node.parent?.type === 'module' ? variable(node.firstNamedChild) : null;
    default:
      return null;
  }
}

function variable(node: Node | null): Declaration | null {
  const target = node?.type === 'assignment' ? node.childForFieldName('left') : null;
  // `__all__` is the module's list of exports.
  return target?.type === 'identifier' && target.text !== '__all__'
    ? { names: [target.text] }
    : null;
}
