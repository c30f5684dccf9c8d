import type { Node } from 'web-tree-sitter';
import { captured } from '../../../core/pattern.js';
import {
  type CodeReference,
  ENCLOSING,
  holding,
  type Import,
  instanceOf,
  itemOf,
  memberOf,
  named,
  resultOf,
} from '../../model.js';
import { classesRead, type Member, resultOfOwn, seenInClass } from '../classes/definitions.js';
import { type Binding, type Language, nameOf, type Usage } from '../language.js';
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
import { importAt, packages } from './packages.js';
import { whyUnseen } from './unseen.js';

const TYPES = ['class_declaration', 'object_declaration'];
const WRITTEN_TYPES = ['user_type', 'nullable_type', 'function_type', 'parenthesized_type'];

const LISTS = /^(Mutable)?(List|Set)$|^(Collection|Iterable|Sequence)$/;
/** The standard functions that give their receiver, one of its items, or some of them. */
const GIVES_ITSELF = /^(apply|also)$/;
const GIVES_AN_ITEM = /^(first|last|single)(OrNull)?$|^find$/;
const KEEPS_ITEMS = /^(filter(Not)?|sortedBy(Descending)?|toList|asSequence)$/;
/** Those whose lambda gets their receiver, and those whose lambda gets each item. */
const TAKES_ITSELF = /^(let|also|use|takeIf)$/;
const TAKES_ITEMS =
  /^(forEach|(flatM|m)ap(NotNull)?|filter(Not)?|any|all|none|count|find|sumOf|(associate|group|sorted)By|(first|last|single)(OrNull)?)$/;
/** The name after a keyword, and after any type parameters and receiver. */
const DECLARED =
  /\b(?:class|interface|object|typealias|fun|va[lr])\s+(?:<.{1,200}?>\s*)?(?:[\w.<>?*, ]{1,200}\.)?(?=(\w+))/g;

function firstName(node: Node): string[] {
  return children(node, 'identifier')
    .slice(0, 1)
    .map(({ text }) => text);
}

function typeOf(node: Maybe): CodeReference | null {
  if (node?.type === 'nullable_type') return typeOf(children(node, 'user_type')[0]);
  const [first, ...nested] = node?.type === 'user_type' ? children(node, 'identifier') : [];
  if (LISTS.test(first?.text ?? ''))
    return holding(typeOf(children(node, 'type_arguments')[0]?.firstNamedChild?.firstNamedChild));
  return first ? nested.map(({ text }) => text).reduce(memberOf, named(first.text)) : null;
}

/** The types that stand before a declaration's name, as a receiver does, and after it. */
function typesAround(node: Node, name: Maybe): { receiver: Maybe; type: Maybe } {
  const types = children(node, ...WRITTEN_TYPES);
  const at = name?.startIndex ?? 0;
  return {
    receiver: types.find(({ startIndex }) => startIndex < at),
    type: types.find(({ startIndex }) => startIndex > at),
  };
}

/** What a parameter or a variable holds, by its type. */
function valueOf(node: Maybe): CodeReference | null {
  const isVariadic = /\bvararg\b/.test(
    (node?.type === 'parameter' ? node.previousNamedSibling : node?.firstNamedChild)?.text ?? '',
  );
  return isVariadic ? null : instanceOf(typeOf(children(node, ...WRITTEN_TYPES)[0]));
}

function typeParametersOf(node: Node): string[] {
  return children(children(node, 'type_parameters')[0]).flatMap(firstName);
}

function basesOf(node: Node): (CodeReference | null)[] {
  return children(children(node, 'delegation_specifiers')[0]).map((it) =>
    typeOf(children(it, 'user_type')[0] ?? it.firstNamedChild?.firstNamedChild),
  );
}

function typeAt(node: Node): Member {
  const [body] = children(node, 'class_body', 'enum_class_body');
  const [constructor] = children(node, 'primary_constructor');
  const companions = children(body, 'companion_object');
  return {
    kind: 'type',
    names: nameOf(node),
    body,
    header: [
      ...children(children(constructor, 'class_parameters')[0]),
      ...companions.flatMap((it) => field(it, 'name') ?? []),
    ],
    bases: [node, ...companions].flatMap(basesOf),
    typeParameters: typeParametersOf(node),
  };
}

function read(node: Node): Member | null {
  if (TYPES.includes(node.type)) return typeAt(node);
  switch (node.type) {
    case 'companion_object':
      return {
        kind: 'type',
        names: ['Companion'],
        body: children(node, 'class_body')[0],
        isGroup: true,
      };
    case 'type_alias':
      return { kind: 'type', names: firstName(node), bases: [null] };
    case 'function_declaration': {
      const { receiver, type } = typesAround(node, field(node, 'name'));
      return {
        ...{ kind: 'function', names: nameOf(node), value: typeOf(type), isExtension: !!receiver },
        typeParameters: typeParametersOf(node),
      };
    }
    case 'property_declaration': {
      const variables = children(node, 'variable_declaration');
      const isExtension = !!typesAround(node, variables[0]).receiver;
      // An inherited property, or one of a lambda's receiver, hides a top-level one.
      const value =
        isExtension || node.parent?.type === 'source_file' ? null : valueOf(variables[0]);
      return { kind: 'value', names: variables.flatMap(firstName), value, isExtension };
    }
    case 'class_parameter':
      return { kind: 'value', names: firstName(node), value: valueOf(node) };
    case 'enum_entry':
      return { kind: 'value', names: firstName(node) };
    // The name of a companion object.
    case 'identifier':
      return node.parent?.type === 'companion_object'
        ? { kind: 'value', names: [node.text] }
        : null;
    default:
      return null;
  }
}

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

const usage: Usage = {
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

function imported(node: Node): Import[] {
  const [path, alias] = children(node);
  const isWildcard = node.type === 'package_header' || hasToken(node, '*');
  return importAt(node, path, isWildcard ? '*' : ((alias ?? path?.lastNamedChild)?.text ?? null));
}

export const kotlin: Language = {
  name: 'Kotlin',
  grammars: { kt: 'kotlin', kts: 'kotlin' },
  credits: ['tree-sitter-kotlin: Copyright (c) 2024 Amaan Qureshi'],
  ...classesRead(read),
  scan: (text) => captured(text, DECLARED),
  imports: each(['import', 'package_header'], imported),
  usage,
  wrappers: [[`class ${ENCLOSING} {`, '\n}']],
  resolve: packages.resolve,
  seenInClass,
  hasAmbientNames: true,
  whyUnseen,
};
