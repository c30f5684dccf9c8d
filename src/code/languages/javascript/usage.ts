import type { Node } from 'web-tree-sitter';
import { instanceOf, type Literal, memberOf, type CodeReference, type Use } from '../../model.js';
import type { Binding, Usage } from '../language.js';
import {
  bind,
  bindAll,
  children,
  each,
  field,
  lineOf,
  type Maybe,
  useCall,
  useMember,
} from '../nodes.js';
import { typeOf } from './definitions.js';
import { FUNCTIONS, loadedBy, referenceOf } from './references.js';

const SHORTHAND = 'shorthand_property_identifier_pattern';
/** React handles these itself, and TypeScript does not check a name with a hyphen. */
const NOT_A_PROP = /^(key|ref|children)$|[-:]/;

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
  const callee = referenceOf(field(node, 'function') ?? field(node, 'constructor'));
  const list = field(node, 'arguments');
  if (!callee || list?.type !== 'arguments') return [];
  const given = children(list);
  const count = given.some(({ type }) => type === 'spread_element') ? null : given.length;
  const keys = given.flatMap((it, index) =>
    keysOf(it, { kind: 'parameter', of: callee, index }, 'key'),
  );
  return [
    ...useCall(callee, list, {
      count,
      keywords: [],
      literals: given.map(({ type }) => LITERALS[type]),
    }),
    ...(count === null ? [] : keys),
  ];
}

function propsOf(element: Node): Use[] {
  const name = field(element, 'name');
  const component = /^[A-Z]/.test(name?.text ?? '') ? referenceOf(name) : null;
  if (!component) return [];
  return children(element, 'jsx_attribute')
    .map(({ firstNamedChild }) => firstNamedChild)
    .filter((prop) => !NOT_A_PROP.test(prop?.text ?? ''))
    .flatMap((prop) => useMember({ kind: 'parameter', of: component, index: 0 }, prop, 'prop'));
}

/** What a variable or parameter holds, by its type or else its first value. */
function heldBy(node: Node): CodeReference | null {
  const type = field(node, 'type');
  if (type) return instanceOf(typeOf(type));
  return node.type === 'variable_declarator' ? referenceOf(field(node, 'value')) : null;
}

function patternIn(node: Node): Node | null {
  return field(node, 'pattern') ?? field(node, 'name');
}

function bound(node: Node): Binding[] {
  const pattern = patternIn(node);
  const held = heldBy(node);
  if (pattern?.type === 'identifier') return bind(pattern, held);
  return children(pattern).flatMap((part) =>
    part.type === SHORTHAND
      ? bind(part, instanceOf(memberOf(held, part.text)))
      : bindAll(part, SHORTHAND),
  );
}

/** After `x instanceof Y` or `'y' in x`, `x` has more than its type says. */
function narrowed(node: Node): Binding[] {
  const side = { instanceof: 'left', in: 'right' }[field(node, 'operator')?.type ?? ''];
  return side ? bindAll(field(node, side)) : [];
}

const HOLDERS = ['variable_declarator', 'required_parameter', 'optional_parameter'];

export const usage: Usage = {
  functions: FUNCTIONS,
  uses: {
    member_expression(node) {
      // Assigning to a member may be what creates it.
      const isAssigned =
        field(node.parent, 'left')?.id === node.id && node.parent?.type === 'assignment_expression';
      return isAssigned
        ? []
        : useMember(referenceOf(field(node, 'object')), field(node, 'property'));
    },
    ...each(['call_expression', 'new_expression'], called),
    ...each(['jsx_opening_element', 'jsx_self_closing_element'], propsOf),
    ...each(HOLDERS, (node) => [
      ...keysOf(patternIn(node), heldBy(node), 'member'),
      ...keysOf(field(node, 'value'), typeOf(field(node, 'type')), 'key'),
    ]),
  },
  bindings: {
    ...each(HOLDERS, bound),
    // JavaScript's grammar has no node around a parameter.
    formal_parameters: (node) =>
      children(node).flatMap((it) => (HOLDERS.includes(it.type) ? [] : bindAll(it, SHORTHAND))),
    ...each(['arrow_function', 'catch_clause'], (node) =>
      bindAll(field(node, 'parameter'), SHORTHAND),
    ),
    for_in_statement: (node) => bindAll(field(node, 'left'), SHORTHAND),
    ...each(['function_declaration', 'class_declaration'], (node) =>
      node.parent?.type === 'statement_block' ? bind(field(node, 'name'), null) : [],
    ),
    binary_expression: narrowed,
  },
};
