import type { Node } from 'web-tree-sitter';
import { type CodeReference, holding, instanceOf, memberOf, named } from '../../model.js';
import type { Member } from '../classes/definitions.js';
import { nameOf } from '../language.js';
import { children, field, type Maybe } from '../nodes.js';

export const TYPES = ['class', 'struct', 'record', 'interface', 'enum'].map(
  (it) => `${it}_declaration`,
);

/** With type arguments, these are never the project's own class of that name. */
const OF_THE_RUNTIME =
  /^(Dictionary|Queue|Stack|Collection|Task|Action|Span|Memory|Channel|Expression|Progress|Vector)$/;
const LISTS = /^(List|HashSet|DbSet|I(ReadOnly)?(List|Collection)|IEnumerable|IQueryable)$/;
const WRITES_NOTHING =
  /^(\w*SuppressMessage|Obsolete|MethodImpl|EditorBrowsable|Debugger\w+|ExcludeFromCodeCoverage|\w*Null\w*|Caller\w+|LoggerMessage|GeneratedRegex)\b/;

/** `Find` in `Find<T>`. */
export function plainName(node: Maybe): Maybe {
  return node?.type === 'generic_name' ? node.firstNamedChild : node;
}

export function typeOf(node: Maybe): CodeReference | null {
  const name = plainName(node?.type === 'nullable_type' ? field(node, 'type') : node);
  if (node?.type === 'array_type') return holding(typeOf(field(node, 'type')));
  if (name?.parent?.type === 'generic_name' && LISTS.test(name.text))
    return holding(typeOf(name.nextNamedSibling?.firstNamedChild));
  if (node?.type !== 'identifier' && OF_THE_RUNTIME.test(name?.text ?? '')) return null;
  // Moq's `Mock<Cart>` is read as the type that it stands in for. Its own members count as any object's.
  if (name?.text === 'Mock') return typeOf(name.nextNamedSibling?.firstNamedChild);
  if (name?.type === 'qualified_name')
    return memberOf(typeOf(field(name, 'qualifier')), plainName(field(name, 'name'))?.text);
  return name?.type === 'identifier' ? named(name.text) : null;
}

function typeParametersOf(node: Node): string[] {
  return children(children(node, 'type_parameter_list')[0]).flatMap(nameOf);
}

function typeAt(node: Node): Member {
  const bases = children(children(node, 'base_list')[0])
    .filter(({ type }) => type !== 'argument_list')
    .map((it) => typeOf(it.type === 'primary_constructor_base_type' ? it.firstNamedChild : it));
  // An attribute may ask a source generator for another part.
  const isOpen =
    children(node, 'modifier').some(({ text }) => text === 'partial') &&
    node.descendantsOfType('attribute').some(({ text }) => !WRITES_NOTHING.test(text));
  return {
    kind: 'type',
    names: nameOf(node),
    body: field(node, 'body'),
    header: children(children(node, 'parameter_list')[0]),
    bases: isOpen ? [null] : node.type === 'enum_declaration' ? [] : bases,
    typeParameters: typeParametersOf(node),
  };
}

function methodAt(node: Node): Member {
  const returns = field(node, 'returns');
  const isAsync = /^(Value)?Task</.test(returns?.text ?? '');
  const list = field(node, 'parameters');
  const [receiver] = children(list);
  return {
    kind: 'function',
    names: nameOf(node),
    value: typeOf(isAsync ? returns?.lastNamedChild?.firstNamedChild : returns),
    isAsync,
    arity: /=|\b(params|this) /.test(list?.text ?? '') ? undefined : children(list).length,
    isExtension: children(receiver, 'modifier').some(({ text }) => text === 'this'),
    typeParameters: typeParametersOf(node),
  };
}

export function read(node: Node): Member | null {
  if (TYPES.includes(node.type)) return typeAt(node);
  switch (node.type) {
    case 'namespace_declaration':
      return { kind: 'type', names: nameOf(node), body: field(node, 'body'), isGroup: true };
    case 'preproc_if':
    case 'preproc_else':
    case 'preproc_elif':
      return { kind: 'value', names: ['#if'], header: children(node), isGroup: true };
    case 'delegate_declaration':
      return { kind: 'type', names: nameOf(node), bases: [null] };
    case 'method_declaration':
      return methodAt(node);
    case 'field_declaration':
    case 'event_field_declaration': {
      const [variables] = children(node, 'variable_declaration');
      const names = children(variables, 'variable_declarator').flatMap(nameOf);
      return { kind: 'value', names, value: instanceOf(typeOf(field(variables, 'type'))) };
    }
    case 'property_declaration':
    case 'event_declaration':
    case 'enum_member_declaration':
    case 'parameter':
      return { kind: 'value', names: nameOf(node), value: instanceOf(typeOf(field(node, 'type'))) };
    default:
      return null;
  }
}
