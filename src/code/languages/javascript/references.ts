import type { Node } from 'web-tree-sitter';
import {
  awaited,
  ENCLOSING,
  instanceOf,
  itemOf,
  memberOf,
  moduleAt,
  named,
  type CodeReference,
  resultOf,
} from '../../model.js';
import { children, closest, field, type Maybe, unquoted } from '../nodes.js';

export const FUNCTIONS = [
  'arrow_function',
  'function_declaration',
  'function_expression',
  'generator_function',
  'generator_function_declaration',
  'method_definition',
];

/** The nodes that give `this` a meaning of their own. */
const RECEIVERS = [...FUNCTIONS.filter((type) => type !== 'arrow_function'), 'class_body'];

function thisAt(node: Node): CodeReference | null {
  const holder = closest(node, RECEIVERS);
  if (!holder) return instanceOf(named(ENCLOSING));
  const body = holder.type === 'method_definition' ? holder.parent : holder;
  const name = body?.type === 'class_body' ? field(body.parent, 'name') : null;
  return name && instanceOf(named(name.text));
}

/** The module of `require('x')` or `import('x')`. */
export function loadedBy(call: Node): CodeReference | null {
  const [argument] = children(field(call, 'arguments'));
  const isLoad = ['require', 'import'].includes(field(call, 'function')?.text ?? '');
  return isLoad && argument?.type === 'string' ? moduleAt(unquoted(argument)) : null;
}

export function referenceOf(node: Maybe): CodeReference | null {
  switch (node?.type) {
    case 'identifier':
    case 'shorthand_property_identifier':
      return named(node.text);
    case 'this':
      return thisAt(node);
    case 'member_expression':
      return memberOf(referenceOf(field(node, 'object')), field(node, 'property')?.text);
    case 'subscript_expression':
      return field(node, 'index')?.type === 'string' ? null : itemOf(referenceOf(field(node, 'object')));
    case 'parenthesized_expression':
    case 'non_null_expression':
      return referenceOf(node.firstNamedChild);
    case 'new_expression':
      return resultOf(referenceOf(field(node, 'constructor')));
    case 'call_expression':
      return loadedBy(node) ?? resultOf(referenceOf(field(node, 'function')));
    case 'await_expression': {
      const promise = referenceOf(node.firstNamedChild);
      return promise?.kind === 'module' ? promise : awaited(promise);
    }
    default:
      return null;
  }
}
