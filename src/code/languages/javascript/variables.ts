import type { Node } from 'web-tree-sitter';
import {
  awaited,
  type CodeReference,
  instanceOf,
  itemOf,
  memberOf,
  parameterOf,
} from '../../model.js';
import type { Binding, Variables } from '../language.js';
import {
  bind,
  bindAll,
  children,
  closest,
  define,
  each,
  field,
  type Maybe,
  methodOf,
  within,
} from '../nodes.js';
import { expectedAt } from './expected.js';
import { FIRST, TYPE_GUARD } from './libraries.js';
import { FUNCTIONS, isTyped, referenceOf } from './references.js';
import { typeOf } from './types.js';

export const HOLDERS = ['variable_declarator', 'required_parameter', 'optional_parameter'];

const SHORTHAND = 'shorthand_property_identifier_pattern';
/** An array's methods whose function gets each item. */
const TAKES_ITEMS = /^(map|flatMap|filter|find(Last)?(Index)?|forEach|some|every)$/;
const SORTS = /^(sort|toSorted)$/;
const LOCAL_DECLARATIONS = ['function', 'class', 'interface', 'type_alias', 'enum'].map(
  (it) => `${it}_declaration`,
);
const BLOCKS = ['statement_block', 'for_statement', 'switch_body'];

/** A type that is written in place goes by the name of its variable. */
function calledAfter(variable: Node, type: CodeReference | null): CodeReference | null {
  const name = patternIn(variable);
  if (type?.kind !== 'inline' || type.shape.isUnion || name?.type !== 'identifier') return type;
  const [holder] = define(variable, name, { kind: 'type' });
  return { ...type, holder };
}

/** What a variable or parameter holds, by its type or else its first value. */
export function heldBy(node: Node): CodeReference | null {
  const [type, value] = [field(node, 'type'), field(node, 'value')];
  if (type) return instanceOf(calledAfter(node, typeOf(type)));
  if (node.type === 'variable_declarator')
    return value?.type === 'object' && !isTyped(node) ? null : referenceOf(value);
  return passedTo(
    node.parent?.parent,
    children(node.parent).findIndex(({ id }) => id === node.id),
  );
}

export function patternIn(node: Node): Node | null {
  return field(node, 'pattern') ?? field(node, 'name');
}

/** What a parameter of a function holds, as in `lines.map((line) => …)`. */
function passedTo(callback: Maybe, index = 0): CodeReference | null {
  const { name, receiver } = methodOf(callback?.parent?.parent);
  const isFirst = callback?.previousNamedSibling === null;
  const getsItem =
    SORTS.test(name) ||
    (index === 0 && TAKES_ITEMS.test(name)) ||
    (index === 1 && name === 'reduce');
  if (receiver && isFirst && getsItem) return itemOf(referenceOf(receiver));
  if (isFirst && name === 'then') return awaited(referenceOf(receiver));
  return instanceOf(parameterOf(expectedAt(callback), index));
}

function bound(pattern: Maybe, held: CodeReference | null): Binding[] {
  if (pattern?.type === 'identifier') return bind(pattern, held);
  return children(pattern).flatMap((part) => {
    const name = part.type === 'object_assignment_pattern' ? field(part, 'left') : part;
    if (name?.type === SHORTHAND) return bind(name, instanceOf(memberOf(held, name.text)));
    const [key, target] = [field(part, 'key'), field(part, 'value')];
    if (
      key?.type === 'property_identifier' &&
      /^(identifier|object_pattern)$/.test(target?.type ?? '')
    )
      return bound(target, instanceOf(memberOf(held, key.text)));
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
  const { name, receiver } = methodOf(call);
  const isGuard = TYPE_GUARD.test(name === 'every' ? (first?.text ?? '') : name);
  const tested = name === 'every' ? receiver : first;
  const isPath = /^(identifier|member_expression)$/.test(tested?.type ?? '');
  return isGuard && isPath ? unknownAround(call, bindAll(tested)) : [];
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

export const variables: Variables = {
  functions: FUNCTIONS,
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
      const isOfItems = field(node, 'operator')?.type === 'of';
      const item = isOfItems ? itemOf(referenceOf(field(node, 'right'))) : null;
      const bindings = bound(field(node, 'left'), item);
      return /^(const|let)$/.test(field(node, 'kind')?.type ?? '')
        ? within(bindings, node)
        : bindings;
    },
    ...each(LOCAL_DECLARATIONS, (node) =>
      node.parent?.type === 'statement_block' ? bind(field(node, 'name'), null) : [],
    ),
    type_parameter: (node) => within(bind(field(node, 'name'), null), node.parent?.parent),
    binary_expression: narrowed,
    call_expression: guarded,
  },
};
