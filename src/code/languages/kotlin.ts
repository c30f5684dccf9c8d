import type { Node } from 'web-tree-sitter';
import { classesRead, type Member } from './classes.js';
import { type Language, nameOf } from './language.js';
import { children } from './nodes.js';

function firstName(node: Node): string[] {
  return children(node, 'identifier')
    .slice(0, 1)
    .map(({ text }) => text);
}

function read(node: Node): Member | null {
  const [body] = children(node, 'class_body', 'enum_class_body');
  switch (node.type) {
    case 'class_declaration':
    case 'object_declaration': {
      const [constructor] = children(node, 'primary_constructor');
      const header = constructor?.descendantsOfType('class_parameter');
      // An extension in any file may add to a type.
      return { kind: 'type', names: nameOf(node), body, header, bases: [null] };
    }
    case 'companion_object':
      return { kind: 'type', names: ['Companion'], body, isGroup: true };
    case 'type_alias':
      return { kind: 'type', names: firstName(node), bases: [null] };
    case 'function_declaration':
      return { kind: 'function', names: nameOf(node) };
    case 'property_declaration':
      return { kind: 'value', names: children(node, 'variable_declaration').flatMap(firstName) };
    case 'class_parameter':
    case 'enum_entry':
      return { kind: 'value', names: firstName(node) };
    default:
      return null;
  }
}

export const kotlin: Language = {
  name: 'Kotlin',
  grammars: { kt: 'kotlin', kts: 'kotlin' },
  credits: ['tree-sitter-kotlin: Copyright (c) 2024 Amaan Qureshi'],
  ...classesRead(read),
};
