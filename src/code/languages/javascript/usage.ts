import type { Node } from 'web-tree-sitter';
import {
  type CodeReference,
  instanceOf,
  itemOf,
  parameterOf,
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
  methodOf,
  useCall,
  useMember,
  within,
} from '../nodes.js';
import { FUNCTIONS, itemIn, loadedBy, referenceOf } from './references.js';
import { FIRST, typeOf, valueOf } from './types.js';

const SHORTHAND = 'shorthand_property_identifier_pattern';
/** React handles these itself, and TypeScript does not check a name with a hyphen. */
const NOT_A_PROP = /^(key|ref|children)$|[-:]/;

/** An array's methods whose function gets each item. */
const TAKES_ITEMS = /^(map|flatMap|filter|find(Last)?(Index)?|forEach|some|every)$/;
const SORTS = /^(sort|toSorted)$/;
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

function calleeOf(call: Maybe): CodeReference | null {
  return referenceOf(field(call, 'function') ?? field(call, 'constructor'));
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

/** The type of the props, if this attribute of an element is one of them. */
function propsOf(attribute: Node): CodeReference | null {
  const name = field(attribute.parent, 'name');
  const isProp =
    /^[A-Z]/.test(name?.text ?? '') && !NOT_A_PROP.test(attribute.firstChild?.text ?? '');
  return isProp ? parameterOf(referenceOf(name), 0) : null;
}

/** The type that the place of an expression asks for. */
function expectedAt(node: Maybe): CodeReference | null {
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

/** What a variable or parameter holds, by its type or else its first value. */
function heldBy(node: Node): CodeReference | null {
  const type = field(node, 'type');
  if (type) return instanceOf(typeOf(type));
  if (node.type === 'variable_declarator') return valueOf(field(node, 'value'));
  return passedTo(
    node.parent?.parent,
    children(node.parent).findIndex(({ id }) => id === node.id),
  );
}

function patternIn(node: Node): Node | null {
  return field(node, 'pattern') ?? field(node, 'name');
}

/** What a parameter of a function holds, as in `lines.map((line) => …)`. */
function passedTo(callback: Maybe, index = 0): CodeReference | null {
  const { name, receiver } = methodOf(callback?.parent?.parent);
  if (receiver && ((index === 0 && TAKES_ITEMS.test(name)) || SORTS.test(name)))
    return itemIn(receiver);
  return instanceOf(parameterOf(expectedAt(callback), index));
}

function bound(pattern: Maybe, held: CodeReference | null): Binding[] {
  if (pattern?.type === 'identifier') return bind(pattern, held);
  return children(pattern).flatMap((part) => {
    const name = part.type === 'object_assignment_pattern' ? field(part, 'left') : part;
    if (name?.type === SHORTHAND) return bind(name, instanceOf(memberOf(held, name.text)));
    const isFirst = part.type === 'identifier' && part.previousSibling?.type === '[';
    return isFirst ? bind(part, itemOf(held, FIRST)) : bindAll(part, SHORTHAND);
  });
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
  // A function at the top of a file is a definition, which says more than a variable does.
  const isFunction =
    node.type === 'variable_declarator' && field(node, 'value')?.type === 'arrow_function';
  if (isFunction && /^(program|export_statement)$/.test(node.parent?.parent?.type ?? '')) return [];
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
      return isAssigned || !referenceOf(node)
        ? []
        : useMember(referenceOf(field(node, 'object')), field(node, 'property'));
    },
    ...each(['call_expression', 'new_expression'], called),
    jsx_attribute: (node) => useMember(propsOf(node), node.firstChild, 'prop'),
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
