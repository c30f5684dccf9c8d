import type { Node } from 'web-tree-sitter';
import { type Declaration, type Language, nameOf, withMembers } from './language.js';

function declaration(node: Node): Declaration | null {
  switch (node.type) {
    case 'class_declaration':
    case 'interface_declaration':
    case 'record_declaration':
      return withMembers(node);
    case 'enum_declaration': {
      const parts = node.childForFieldName('body')?.namedChildren;
      const body = parts?.find(({ type }) => type === 'enum_body_declarations');
      return { names: nameOf(node), body };
    }
    case 'method_declaration':
    case 'annotation_type_declaration':
      return { names: nameOf(node) };
    case 'field_declaration':
    case 'constant_declaration': {
      const names = node.childrenForFieldName('declarator').flatMap(nameOf);
      return names.every((name) => name === name.toUpperCase()) ? { names } : null;
    }
    default:
      return null;
  }
}

export const java: Language = {
  grammars: { java: 'java' },
  credit: 'tree-sitter-java: Copyright (c) 2017 Ayman Nadeem',
  declaration,
};
