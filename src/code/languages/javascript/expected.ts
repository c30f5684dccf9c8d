import type { Node } from 'web-tree-sitter';
import { type CodeReference, memberOf, parameterOf } from '../../model.js';
import { children, field, type Maybe } from '../nodes.js';
import { referenceOf } from './references.js';

/** React handles these itself, and TypeScript does not check a name with a hyphen. */
const NOT_A_PROP = /^(key|ref|children)$|[-:]/;

export function calleeOf(call: Maybe): CodeReference | null {
  return referenceOf(field(call, 'function') ?? field(call, 'constructor'));
}

/** The type of the props, if this attribute of an element is one of them. */
export function propsOf(attribute: Node): CodeReference | null {
  const name = field(attribute.parent, 'name');
  const isProp =
    /^[A-Z]/.test(name?.text ?? '') && !NOT_A_PROP.test(attribute.firstChild?.text ?? '');
  return isProp ? parameterOf(referenceOf(name), 0) : null;
}

/** The type that the place of an expression asks for. */
export function expectedAt(node: Maybe): CodeReference | null {
  const parent = node?.parent;
  switch (parent?.type) {
    case 'arguments': {
      const before = children(parent).filter(
        ({ startIndex }) => startIndex < (node?.startIndex ?? 0),
      );
      const isSpread = before.some(({ type }) => type === 'spread_element');
      return isSpread ? null : parameterOf(calleeOf(parent.parent), before.length);
    }
    case 'pair':
      return memberOf(
        expectedAt(parent.parent),
        /^\w+$/.exec(field(parent, 'key')?.text ?? '')?.[0],
      );
    case 'jsx_expression':
      return parent.parent?.type === 'jsx_attribute'
        ? memberOf(propsOf(parent.parent), parent.parent.firstChild?.text)
        : null;
    case 'variable_declarator':
      return field(parent, 'type') && referenceOf(field(parent, 'name'));
    default:
      return null;
  }
}
