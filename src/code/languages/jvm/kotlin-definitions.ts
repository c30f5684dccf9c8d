import type { Node } from 'web-tree-sitter';
import { type CodeReference, holding, instanceOf, memberOf, named } from '../../model.js';
import type { Member } from '../classes/definitions.js';
import { nameOf } from '../language.js';
import { children, field, type Maybe } from '../nodes.js';

export const TYPES = ['class_declaration', 'object_declaration'];
export const WRITTEN_TYPES = ['user_type', 'nullable_type', 'function_type', 'parenthesized_type'];

const LISTS = /^(Mutable)?(List|Set)$|^(Collection|Iterable|Sequence)$/;

function firstName(node: Node): string[] {
  return children(node, 'identifier')
    .slice(0, 1)
    .map(({ text }) => text);
}

export function typeOf(node: Maybe): CodeReference | null {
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
export function valueOf(node: Maybe): CodeReference | null {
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

export function read(node: Node): Member | null {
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
