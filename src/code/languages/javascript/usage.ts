import type { Node } from 'web-tree-sitter';
import {
  type CodeReference,
  instanceOf,
  itemOf,
  type Literal,
  memberOf,
  type Use,
} from '../../model.js';
import type { Binding, Usage } from '../language.js';
import {
  bind,
  bindAll,
  children,
  closest,
  each,
  field,
  lineOf,
  type Maybe,
  useCall,
  useMember,
  within,
} from '../nodes.js';
import { FUNCTIONS, loadedBy, referenceOf } from './references.js';
import { typeOf } from './types.js';

const SHORTHAND = 'shorthand_property_identifier_pattern';
/** React handles these itself, and TypeScript does not check a name with a hyphen. */
const NOT_A_PROP = /^(key|ref|children)$|[-:]/;

/** An array's methods whose function gets each item, and those that give some of the same items. */
const TAKES_ITEMS = /^(map|flatMap|filter|find(Last)?(Index)?|forEach|some|every)$/;
const SORTS = /^(sort|toSorted)$/;
const KEEPS_ITEMS = /^(slice|sort|toSorted|reverse|toReversed)$/;
/** By convention, such a function tells the compiler more of its argument. */
const TYPE_GUARD = /(^|\.)(is|has|assert)([A-Z]\w*)?$/;
const BLOCKS = ['statement_block', 'for_statement', 'switch_body'];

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
  if (node.type !== 'variable_declarator')
    return passedTo(node.parent?.parent, node.previousNamedSibling === null);
  const value = field(node, 'value');
  return value?.type === 'as_expression'
    ? instanceOf(typeOf(value.namedChild(1)))
    : referenceOf(value);
}

function patternIn(node: Node): Node | null {
  return field(node, 'pattern') ?? field(node, 'name');
}

/** The method that a call calls, and on what. */
function methodOf(call: Maybe): { name: string; receiver: Maybe } {
  const callee = call?.type === 'call_expression' ? field(call, 'function') : null;
  return { name: field(callee, 'property')?.text ?? '', receiver: field(callee, 'object') };
}

function itemIn(list: Maybe): CodeReference | null {
  const [only, other] = list?.type === 'array' ? children(list) : [];
  if (only?.type === 'spread_element' && !other) return itemIn(only.firstNamedChild);
  const { name, receiver } = methodOf(list);
  return KEEPS_ITEMS.test(name) ? itemIn(receiver) : itemOf(referenceOf(list));
}

/** What a parameter of a function holds, as in `lines.map((line) => …)`. */
function passedTo(callback: Maybe, isFirst = true): CodeReference | null {
  const { name, receiver } = methodOf(callback?.parent?.parent);
  return (isFirst && TAKES_ITEMS.test(name)) || SORTS.test(name) ? itemIn(receiver) : null;
}

function bound(pattern: Maybe, held: CodeReference | null): Binding[] {
  if (pattern?.type === 'identifier') return bind(pattern, held);
  return children(pattern).flatMap((part) =>
    part.type === SHORTHAND
      ? bind(part, instanceOf(memberOf(held, part.text)))
      : bindAll(part, SHORTHAND),
  );
}

/** From a test to the end of its block, or of an arrow function that has none. */
function unknownAround(test: Node, bindings: Binding[]): Binding[] {
  const scope = closest(test, ['statement_block', ...FUNCTIONS]) ?? test.tree.rootNode;
  return within(bindings, scope, test.startIndex);
}

/** After `x instanceof Y` or `'y' in x`, `x` has more than its type says. */
function narrowed(node: Node): Binding[] {
  const side = { instanceof: 'left', in: 'right' }[field(node, 'operator')?.type ?? ''];
  return side ? unknownAround(node, bindAll(field(node, side))) : [];
}

function guarded(call: Node): Binding[] {
  const [first] = children(field(call, 'arguments'));
  const isGuard = TYPE_GUARD.test(field(call, 'function')?.text ?? '');
  return isGuard && first?.type === 'identifier' ? unknownAround(call, bind(first, null)) : [];
}

function declared(node: Node): Binding[] {
  const bindings = bound(patternIn(node), heldBy(node));
  const isOfBlock = node.parent?.type === 'lexical_declaration';
  return isOfBlock ? within(bindings, closest(node, BLOCKS)) : bindings;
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
    ...each(HOLDERS, declared),
    // JavaScript's grammar has no node around a parameter.
    formal_parameters: (node) =>
      children(node).flatMap((it) => (HOLDERS.includes(it.type) ? [] : bindAll(it, SHORTHAND))),
    arrow_function(node) {
      const parameter = field(node, 'parameter');
      return parameter ? within(bind(parameter, passedTo(node)), node) : [];
    },
    catch_clause: (node) => within(bindAll(field(node, 'parameter'), SHORTHAND), node),
    for_in_statement(node) {
      const item = field(node, 'operator')?.type === 'of' ? itemIn(field(node, 'right')) : null;
      const bindings = bound(field(node, 'left'), item);
      return /^(const|let)$/.test(field(node, 'kind')?.type ?? '')
        ? within(bindings, node)
        : bindings;
    },
    ...each(['function_declaration', 'class_declaration'], (node) =>
      node.parent?.type === 'statement_block' ? bind(field(node, 'name'), null) : [],
    ),
    binary_expression: narrowed,
    call_expression: guarded,
  },
};
