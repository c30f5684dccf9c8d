import type { Node } from 'web-tree-sitter';
import { type Declaration, nameOf, textsOf, withMembers } from '../language.js';

const FUNCTIONS = ['arrow_function', 'function_expression', 'generator_function'];

function variables(node: Node): Declaration | null {
  const declarators = node.namedChildren.filter(({ type }) => type === 'variable_declarator');
  const names = declarators.flatMap((declarator) =>
    textsOf(
      declarator.childForFieldName('name'),
      'identifier',
      'shorthand_property_identifier_pattern',
    ),
  );
  const value = declarators.length === 1 ? declarators[0]?.childForFieldName('value') : null;
  if (value?.text.startsWith('require(')) return null;
  if (value?.type === 'class') return { names, body: value.childForFieldName('body') };
  return { names, body: value?.type === 'object' ? value : null };
}

/** A property or an assignment declares a symbol only when it holds a function. */
function heldFunction(name: Node | null | undefined, value: Node | null): Declaration | null {
  return name && value && FUNCTIONS.includes(value.type) ? { names: [name.text] } : null;
}

export function declaration(node: Node): Declaration | null {
  const field = (name: string): Node | null => node.childForFieldName(name);
  switch (node.type) {
    case 'export_statement':
    case 'ambient_declaration':
    case 'expression_statement': {
      const inner = field('declaration') ?? node.firstNamedChild;
      return inner && declaration(inner);
    }
    case 'function_declaration':
    case 'generator_function_declaration':
    case 'function_signature':
    case 'method_definition':
    case 'method_signature':
    case 'abstract_method_signature':
    case 'type_alias_declaration':
    case 'enum_declaration':
      return { names: nameOf(node) };
    case 'class_declaration':
    case 'abstract_class_declaration':
    case 'interface_declaration':
    case 'internal_module':
    case 'module':
      return withMembers(node);
    case 'lexical_declaration':
    case 'variable_declaration':
      return variables(node);
    case 'public_field_definition':
    case 'field_definition':
    case 'pair':
      return heldFunction(field('name') ?? field('property') ?? field('key'), field('value'));
    case 'assignment_expression':
      return heldFunction(field('left')?.childForFieldName('property'), field('right'));
    default:
      return null;
  }
}
