import type { Node } from 'web-tree-sitter';
import { ENCLOSING } from '../model.js';
import { classesRead, type Member } from './classes.js';
import { type Language, nameOf, textsOf } from './language.js';
import { children, field } from './nodes.js';

/** The first name in each, without its `$`. */
function namesOf(nodes: Node[]): string[] {
  return nodes.flatMap((node) => textsOf(field(node, 'name') ?? node, 'name').slice(0, 1));
}

function read(node: Node): Member | null {
  const body = field(node, 'body');
  switch (node.type) {
    case 'namespace_definition':
      return body && { kind: 'type', names: nameOf(node), body, isGroup: true };
    case 'class_declaration':
    case 'interface_declaration':
    case 'trait_declaration':
    case 'enum_declaration': {
      const header = node.descendantsOfType('property_promotion_parameter');
      return { kind: 'type', names: nameOf(node), body, header, bases: [null] };
    }
    case 'function_definition':
    case 'method_declaration':
      return { kind: 'function', names: nameOf(node) };
    case 'const_declaration':
    case 'property_declaration':
      return { kind: 'value', names: namesOf(children(node, 'const_element', 'property_element')) };
    case 'property_promotion_parameter':
    case 'enum_case':
      return { kind: 'value', names: namesOf([node]) };
    default:
      return null;
  }
}

export const php: Language = {
  name: 'PHP',
  grammars: { php: 'php' },
  credits: ['tree-sitter-php: Copyright (c) 2017 Josh Vera, GitHub'],
  ...classesRead(read),
  wrappers: [
    ['<?php ', ''],
    [`<?php class ${ENCLOSING} {`, '}'],
  ],
};
