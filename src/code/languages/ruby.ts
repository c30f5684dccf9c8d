import type { Node } from 'web-tree-sitter';
import { classesRead, type Member } from './classes/definitions.js';
import { type Language, nameOf, textsOf } from './language.js';
import { field } from './nodes.js';

function read(node: Node): Member | null {
  const body = field(node, 'body');
  switch (node.type) {
    case 'class':
    case 'module':
      // Any file may open a class again.
      return {
        kind: 'type',
        names: textsOf(field(node, 'name'), 'constant').slice(-1),
        body,
        bases: [null],
      };
    case 'singleton_class':
      return { kind: 'type', names: ['self'], body, isGroup: true };
    case 'method':
    case 'singleton_method':
      return { kind: 'function', names: nameOf(node) };
    case 'assignment': {
      const left = field(node, 'left');
      return left?.type === 'constant' ? { kind: 'value', names: [left.text] } : null;
    }
    case 'call': {
      if (!field(node, 'method')?.text.startsWith('attr_')) return null;
      return { kind: 'value', names: textsOf(node, 'simple_symbol').map((it) => it.slice(1)) };
    }
    default:
      return null;
  }
}

export const ruby: Language = {
  name: 'Ruby',
  grammars: { rb: 'ruby', rake: 'ruby' },
  credits: ['tree-sitter-ruby: Copyright (c) 2016 Rob Rix'],
  ...classesRead(read),
};
