import type { Node } from 'web-tree-sitter';
import {
  type CodeReference,
  instanceOf,
  memberOf,
  named,
  resultOf,
  type Use,
} from '../../model.js';
import { type Binding, type Usage } from '../language.js';
import { bind, children, closest, each, field, type Maybe, useMember } from '../nodes.js';
import { selfAt, typeOf } from './definitions.js';

const CALLS = [
  'member_call_expression',
  'nullsafe_member_call_expression',
  'scoped_call_expression',
];
const PROPERTIES = ['member_access_expression', 'nullsafe_member_access_expression'];
const CLOSURES = ['anonymous_function', 'arrow_function'];
/** These give a closure another `$this`. */
const REBINDS = /\b(bind(To)?|call|macro|mixin|command)\(|\bMixin|Mixin\b/;

/** Null for `$cart->$name`. */
function plainName(node: Node): Maybe {
  const name = field(node, 'name') ?? node.lastNamedChild;
  return name?.type === 'name' ? name : null;
}

function ownerOf(node: Node): CodeReference | null {
  const object = field(node, 'object') ?? node.firstNamedChild;
  return typeOf(object) ?? referenceOf(object);
}

function referenceOf(node: Maybe): CodeReference | null {
  if (!node) return null;
  if (CALLS.includes(node.type)) return resultOf(memberOf(ownerOf(node), plainName(node)?.text));
  if (PROPERTIES.includes(node.type)) return memberOf(ownerOf(node), plainName(node)?.text);
  switch (node.type) {
    case 'variable_name': {
      if (node.text !== '$this') return named(node.text);
      const mayBeRebound = closest(node, CLOSURES) && REBINDS.test(node.tree.rootNode.text);
      return mayBeRebound ? null : instanceOf(selfAt(node));
    }
    case 'object_creation_expression':
      return instanceOf(typeOf(node.firstNamedChild));
    case 'parenthesized_expression':
      return referenceOf(node.firstNamedChild);
    default:
      return null;
  }
}

/** Setting a property makes it, and asking whether it is set needs none. */
function property(node: Node): Use[] {
  const { parent } = node;
  const isLeft = field(parent, 'left')?.id === node.id;
  const isOptional =
    (isLeft &&
      (parent?.type !== 'binary_expression' || field(parent, 'operator')?.text === '??')) ||
    /^(isset|empty)$/.test(field(parent?.parent?.parent, 'function')?.text ?? '');
  return isOptional ? [] : useMember(ownerOf(node), plainName(node));
}

function unknownVariables(node: Maybe): Binding[] {
  return (node?.descendantsOfType('variable_name') ?? []).flatMap((it) => bind(it, null));
}

export const usage: Usage = {
  functions: ['method_declaration', 'function_definition', ...CLOSURES],
  uses: {
    ...each([...CALLS, 'class_constant_access_expression'], (node) =>
      useMember(ownerOf(node), plainName(node)),
    ),
    ...each(PROPERTIES, property),
  },
  bindings: {
    ...each(['simple_parameter', 'property_promotion_parameter'], (node) =>
      bind(field(node, 'name'), instanceOf(typeOf(field(node, 'type')))),
    ),
    assignment_expression(node) {
      const left = field(node, 'left');
      if (left?.type === 'list_literal') return unknownVariables(left);
      return left?.type === 'variable_name' ? bind(left, referenceOf(field(node, 'right'))) : [];
    },
    ...each(['variadic_parameter', 'catch_clause'], (node) => bind(field(node, 'name'), null)),
    foreach_statement: (node) => unknownVariables(children(node)[1]),
    // From here on, the code may rely on another type.
    binary_expression(node) {
      const left = field(node, 'left');
      const isNarrowed =
        field(node, 'operator')?.text === 'instanceof' && left?.type === 'variable_name';
      return isNarrowed ? bind(left, null) : [];
    },
  },
};
