import type { Node } from 'web-tree-sitter';
import { type Definition, inline, instanceOf, type TypeShape } from '../../model.js';
import { children, define, field, hasToken, type Maybe } from '../nodes.js';
import { FUNCTIONS, referenceOf } from './references.js';
import { inferredFrom } from './results.js';
import { annotated, declaredBy, headOf, isAccessor, keyOf, shapeOf } from './types.js';

export function functionOf(node: Node, name: Maybe | string, at = node): Definition[] {
  return headOf(node, name, at, field(node, 'return_type') ? {} : inferredFrom(node));
}

/** A variable, field or property. */
export function holderOf(node: Node, name: Maybe | string): Definition[] {
  const type = field(node, 'type')?.firstNamedChild;
  if (type) return annotated(node, name, type);
  const written = field(node, 'value');
  const isKept = written?.type === 'satisfies_expression' || written?.lastChild?.type === 'const';
  const value = isKept ? written.firstNamedChild : written;
  if (value && FUNCTIONS.includes(value.type)) return functionOf(value, name, node);
  // An empty object is filled later.
  if (value?.type !== 'object' || children(value).length === 0)
    return define(node, name, { kind: 'value', value: referenceOf(value) });
  const spread = children(value, 'spread_element').map((it) => referenceOf(it.firstNamedChild));
  const { members, bases } = membersIn(value, spread);
  return define(node, name, { kind: 'value', value: inline(members, bases) });
}

function definedBy(member: Node): Definition[] {
  const name = keyOf(member);
  if (member.type !== 'method_definition')
    return field(member, 'value') ? holderOf(member, name) : declaredBy(member);
  if (isAccessor(member)) {
    return field(member, 'return_type')
      ? declaredBy(member)
      : define(member, name, {
          kind: 'value',
          value: instanceOf(inferredFrom(member).value ?? null),
        });
  }
  const promoted = children(field(member, 'parameters'))
    .filter((it) => hasToken(it, 'accessibility_modifier') || hasToken(it, 'readonly'))
    .flatMap((it) => holderOf(it, field(it, 'pattern')));
  return [...functionOf(member, name), ...promoted];
}

/** The members of a class, an interface, an enum or an object. */
export function membersIn(body: Maybe, bases: TypeShape['bases']): TypeShape {
  return shapeOf(body, bases, definedBy);
}
