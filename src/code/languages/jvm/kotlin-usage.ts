import type { Node } from 'web-tree-sitter';
import { type CodeReference, instanceOf, itemOf, memberOf, named, resultOf } from '../../model.js';
import { resultOfOwn } from '../classes/definitions.js';
import type { Binding, Usage } from '../language.js';
import {
  bind,
  bindAll,
  children,
  closest,
  each,
  field,
  hasToken,
  type Maybe,
  useMember,
  within,
} from '../nodes.js';
import { read, typeOf, TYPES, valueOf, WRITTEN_TYPES } from './kotlin-definitions.js';

/** The standard functions that give their receiver, one of its items, or some of them. */
const GIVES_ITSELF = /^(apply|also)$/;
const GIVES_AN_ITEM = /^(first|last|single)(OrNull)?$|^find$/;
const KEEPS_ITEMS = /^(filter(Not)?|sortedBy(Descending)?|toList|asSequence)$/;
/** Those whose lambda gets their receiver, and those whose lambda gets each item. */
const TAKES_ITSELF = /^(let|also|use|takeIf)$/;
const TAKES_ITEMS =
  /^(forEach|(flatM|m)ap(NotNull)?|filter(Not)?|any|all|none|count|find|sumOf|(associate|group|sorted)By|(first|last|single)(OrNull)?)$/;

/** The function that a call without arguments calls, and on what. It may have a lambda. */
function methodOf(call: Maybe): { name: string; receiver?: Maybe } {
  const callee = call?.type === 'call_expression' ? call.firstNamedChild : null;
  const isPlain =
    callee?.type === 'navigation_expression' &&
    !children(call, 'value_arguments')[0]?.namedChildCount;
  return isPlain
    ? { name: callee.lastNamedChild?.text ?? '', receiver: callee.firstNamedChild }
    : { name: '' };
}

function itemIn(list: Maybe): CodeReference | null {
  const { name, receiver } = methodOf(list);
  return KEEPS_ITEMS.test(name) ? itemIn(receiver) : itemOf(referenceOf(list));
}

/** `this` is not followed, since it may be a lambda's receiver. */
function referenceOf(node: Maybe): CodeReference | null {
  switch (node?.type) {
    case 'identifier':
      return named(node.text);
    case 'navigation_expression':
      return hasToken(node, '::')
        ? null
        : memberOf(referenceOf(node.firstNamedChild), node.lastNamedChild?.text);
    case 'call_expression': {
      const callee = node.firstNamedChild;
      const { name, receiver } = methodOf(node);
      if (GIVES_ITSELF.test(name)) return referenceOf(receiver);
      if (GIVES_AN_ITEM.test(name)) return itemIn(receiver);
      if (callee?.type !== 'identifier') return resultOf(referenceOf(callee));
      const [mocked] = /^(mockk?|spyk)$/.test(callee.text) ? children(node, 'type_arguments') : [];
      if (mocked) return instanceOf(typeOf(mocked.firstNamedChild?.firstNamedChild));
      return /^[A-Z]/.test(callee.text)
        ? instanceOf(named(callee.text))
        : resultOfOwn(closest(node, TYPES), callee.text, read);
    }
    case 'as_expression':
      return instanceOf(typeOf(field(node, 'right')));
    case 'binary_expression':
      return /^(return|throw)_expression$/.test(field(node, 'right')?.type ?? '')
        ? referenceOf(field(node, 'left'))
        : null;
    // Besides `cart!!`, the grammar reads `!cart.isEmpty` as `(!cart).isEmpty`.
    case 'unary_expression':
      return referenceOf(field(node, 'argument'));
    default:
      return null;
  }
}

/** What the only parameter of a lambda holds. */
function passedTo(lambda: Maybe): CodeReference | null {
  const { name, receiver } = methodOf(
    lambda?.parent?.type === 'annotated_lambda' ? lambda.parent.parent : null,
  );
  if (TAKES_ITSELF.test(name)) return referenceOf(receiver);
  return TAKES_ITEMS.test(name) ? itemIn(receiver) : null;
}

/** What a variable without a written type holds. */
function inferred(node: Node): CodeReference | null {
  const { parent, nextNamedSibling: next } = node;
  if (parent?.type === 'lambda_parameters')
    return parent.namedChildCount === 1 ? passedTo(parent.parent) : null;
  if (parent?.type === 'for_statement') return itemIn(next);
  return parent?.type === 'property_declaration' && hasToken(parent, '=')
    ? referenceOf(next)
    : null;
}

function variable(node: Node): Binding[] {
  const isTyped = children(node, ...WRITTEN_TYPES).length > 0;
  return bind(children(node, 'identifier')[0], isTyped ? valueOf(node) : inferred(node));
}

export const usage: Usage = {
  functions: [
    ...['function_declaration', 'anonymous_function', 'lambda_literal', 'secondary_constructor'],
    ...['getter', 'setter', 'anonymous_initializer', 'object_literal', ...TYPES],
  ],
  uses: {
    user_type(node) {
      const [outer, inner] = children(node, 'identifier');
      return outer ? useMember(named(outer.text), inner) : [];
    },
    navigation_expression: (node) =>
      useMember(referenceOf(node.firstNamedChild), children(node).slice(1).at(-1)),
  },
  bindings: {
    ...each(['variable_declaration', 'parameter', 'class_parameter', 'catch_block'], variable),
    ...each(['type_parameter', 'setter'], (node) => bind(children(node, 'identifier')[0], null)),
    ...each(TYPES, (node) => (node.parent?.parent ? bind(field(node, 'name'), null) : [])),
    lambda_literal: (node) => within([{ name: 'it', value: passedTo(node) }], node),
    // From here on, a smart cast may give a variable or a property another type.
    ...each(['is_expression', 'as_expression'], (node) =>
      field(node, 'left')?.type === 'call_expression' ? [] : bindAll(field(node, 'left')),
    ),
    when_subject: (node) =>
      node.parent?.descendantsOfType('type_test').length ? bindAll(node) : [],
  },
};
