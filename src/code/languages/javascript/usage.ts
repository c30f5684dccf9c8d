import type { Node } from 'web-tree-sitter';
import { type CodeReference, type Literal, parameterOf, type Use } from '../../model.js';
import type { Usage } from '../language.js';
import { children, each, field, lineOf, type Maybe, useCall, useMember } from '../nodes.js';
import { calleeOf, propsOf } from './expected.js';
import { isTyped, loadedBy, referenceOf } from './references.js';
import { typeOf } from './types.js';
import { heldBy, HOLDERS, patternIn, variables } from './variables.js';

const LITERALS: Partial<Record<string, Literal>> = {
  ...{ string: 'string', template_string: 'string', number: 'number' },
  ...{ true: 'boolean', false: 'boolean', object: 'object', array: 'array' },
} as const;

function keysOf(literal: Maybe, type: CodeReference | null, role: Use['role']): Use[] {
  if (!literal || !['object', 'object_pattern'].includes(literal.type)) return [];
  return children(literal).flatMap((part) => {
    const key = field(part, 'key') ?? field(part, 'left') ?? field(part, 'name') ?? part;
    return key.type.includes('property_identifier') ? useMember(type, key, role) : [];
  });
}

function called(node: Node): Use[] {
  const loaded = loadedBy(node);
  if (loaded) return [{ line: lineOf(node), reference: loaded, role: 'member' }];
  const callee = calleeOf(node);
  const list = field(node, 'arguments');
  if (!callee || list?.type !== 'arguments') return [];
  const given = children(list);
  const count = given.some(({ type }) => type === 'spread_element') ? null : given.length;
  const keys = given.flatMap((it, index) => keysOf(it, parameterOf(callee, index), 'key'));
  return [
    ...useCall(callee, list, {
      count,
      keywords: [],
      literals: given.map(({ type }) => LITERALS[type]),
    }),
    ...(count === null ? [] : keys),
  ];
}

function accessed(node: Node): Use[] {
  const [object, parent] = [field(node, 'object'), node.parent];
  const isAssigned =
    parent?.type === 'assignment_expression' && field(parent, 'left')?.id === node.id;
  // In JavaScript that creates the member, and a piece of a class need not show the field.
  const mayCreate = isTyped(node)
    ? isAssigned && object?.type === 'this'
    : isAssigned || node.tree.rootNode.text.includes(`${node.text} = `);
  return mayCreate || !referenceOf(node)
    ? []
    : useMember(referenceOf(object), field(node, 'property'));
}

export const usage: Usage = {
  ...variables,
  uses: {
    member_expression: accessed,
    ...each(['call_expression', 'new_expression'], called),
    jsx_attribute: (node) => useMember(propsOf(node), node.firstChild, 'prop'),
    ...each(HOLDERS, (node) => [
      ...keysOf(patternIn(node), heldBy(node), 'member'),
      ...keysOf(field(node, 'value'), typeOf(field(node, 'type')), 'key'),
    ]),
  },
};
