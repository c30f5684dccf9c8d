import type { Node } from 'web-tree-sitter';
import {
  applied,
  awaited,
  CALL,
  type CodeReference,
  type Definition,
  holding,
  inline,
  instanceOf,
  ITEM,
  mapOf,
  memberOf,
  named,
  oneOf,
  type Parameter,
  resultOf,
  type Signature,
  type TypeShape,
} from '../../model.js';
import { withTypeParameters } from '../../substitution.js';
import { nameOf } from '../language.js';
import { children, define, field, hasToken, type Maybe } from '../nodes.js';

/** Stands, as a member, for the values that a schema accepts. */
export const PARSED = `${ITEM} parsed`;
/** A class itself has other members than its instances, from which it is not told apart. */
export const MAY_BE_CLASS = /^[A-Z]\w*[a-z]\w*$/;
const COMPONENT_TYPE = /^(React\.)?(FC|FunctionComponent)$/;
const PRIMITIVES = ['string', 'number', 'boolean'] as const;

function argumentOf(type: Maybe, generic: RegExp): Node | undefined {
  const isIt = type?.type === 'generic_type' && generic.test(field(type, 'name')?.text ?? '');
  return isIt ? children(field(type, 'type_arguments'))[0] : undefined;
}

export function typeParametersOf(node: Maybe): string[] {
  return children(field(node, 'type_parameters')).flatMap(nameOf);
}

/** What is left out stays, without a type, as it is often given another. */
function omitting(whole: Maybe, keys: Maybe): CodeReference | null {
  if (!keys || !/^[\s|]*(['"][\w-]+['"][\s|]*)+$/.test(keys.text)) return null;
  const members = keys
    .descendantsOfType('string')
    .flatMap((it) => define(it, it, { kind: 'value' }));
  return inline(members, [typeOf(whole)]);
}

/** The type of this name, with the arguments in the list. */
export function genericOf(name: Maybe, list: Maybe): CodeReference | null {
  const [first, second] = children(list);
  switch (first && name?.text) {
    case 'Array':
    case 'ReadonlyArray':
    case 'Set':
    case 'ReadonlySet':
      return holding(typeOf(first));
    case 'Record':
      return holding(typeOf(second));
    case 'Map':
    case 'ReadonlyMap':
      return mapOf(typeOf(second));
    // These have no members but those of their argument.
    case 'Readonly':
    case 'Partial':
    case 'Required':
    case 'NonNullable':
    case 'Pick':
    case 'Extract':
    case 'Exclude':
    case 'jest.Mocked':
    case 'Mocked':
      return typeOf(first);
    case 'Omit':
      return omitting(first, second);
    case 'ReturnType':
      return first?.type === 'type_query' ? resultOf(typeOf(first.firstNamedChild)) : null;
    case 'Awaited':
      return awaited(typeOf(first));
    case 'z.infer':
      return first?.type === 'type_query' ? memberOf(typeOf(first.firstNamedChild), PARSED) : null;
    default:
      return applied(typeOf(name), children(list).map(typeOf));
  }
}

/** A union is written as pairs in pairs. */
function choicesIn(node: Node): Node[] {
  if (node.type === 'union_type') return children(node).flatMap(choicesIn);
  return ['null', 'undefined'].includes(node.text) ? [] : [node];
}

export function typeOf(node: Maybe): CodeReference | null {
  switch (node?.type) {
    case 'type_annotation':
    case 'parenthesized_type':
    case 'readonly_type':
      return typeOf(node.firstNamedChild);
    case 'type_query':
      return MAY_BE_CLASS.test(node.firstNamedChild?.text ?? '')
        ? null
        : typeOf(node.firstNamedChild);
    case 'identifier':
    case 'type_identifier':
      return named(node.text);
    case 'nested_type_identifier':
    case 'member_expression':
      return memberOf(typeOf(node.firstNamedChild), node.lastNamedChild?.text);
    case 'array_type':
      return holding(typeOf(node.firstNamedChild));
    case 'generic_type':
      return genericOf(field(node, 'name'), field(node, 'type_arguments'));
    case 'lookup_type': {
      const [whole, key] = children(node);
      const name = key?.text === 'number' ? ITEM : /^['"](\w+)['"]$/.exec(key?.text ?? '')?.[1];
      return memberOf(typeOf(whole), name);
    }
    case 'union_type':
      return oneOf(choicesIn(node).map(typeOf));
    case 'intersection_type':
      return {
        kind: 'inline',
        shape: { members: [], bases: children(node).map(typeOf), isIntersection: true },
      };
    case 'object_type':
      return { kind: 'inline', shape: shapeOf(node, [], declaredBy) };
    case 'function_type':
      return inline(headOf(node, CALL), [null]);
    default:
      return null;
  }
}

/** The props that an untyped parameter takes apart. */
function patternOf(pattern: Node): CodeReference | null {
  const parts = children(pattern);
  if (pattern.type !== 'object_pattern' || parts.some((it) => it.type === 'rest_pattern'))
    return null;
  const members = parts.flatMap((part) =>
    define(part, field(part, 'key') ?? field(part, 'left') ?? part, { kind: 'value' }),
  );
  return inline(members, []);
}

function parameterOf(node: Node): Parameter {
  const pattern = field(node, 'pattern') ?? field(node, 'left') ?? node;
  const type = field(node, 'type');
  return {
    name: pattern.type === 'object_pattern' ? '{…}' : pattern.text,
    // Without a type, nothing says that it is needed.
    isOptional:
      !type ||
      node.type === 'optional_parameter' ||
      field(node, 'value') !== null ||
      /^: void \||\bvoid$/.test(type.text),
    type: type ? typeOf(type) : patternOf(pattern),
    takes: PRIMITIVES.find((it) => it === type?.firstNamedChild?.text),
  };
}

function signatureOf(node: Node): Signature {
  const single = field(node, 'parameter');
  const all = (single ? [single] : children(field(node, 'parameters'))).map(parameterOf);
  const parameters = all.filter(({ name }) => name !== 'this' && !name.startsWith('...'));
  const readsArguments = /\barguments\b/.test(field(node, 'body')?.text ?? '');
  return { parameters, isVariadic: readsArguments || all.some((it) => it.name.startsWith('...')) };
}

/** A function as its head declares it. `inferred` is for one without a return type. */
export function headOf(
  node: Node,
  name: Maybe | string,
  at = node,
  inferred?: Partial<Definition>,
): Definition[] {
  const written = field(node, 'return_type');
  const returned = node.type === 'function_type' ? written : written?.firstNamedChild;
  const promised = argumentOf(returned, /^Promise$/);
  const definitions = define(at, name, {
    kind: 'function',
    signature: signatureOf(node),
    isAsync: promised !== undefined || hasToken(node, 'async'),
    value: typeOf(promised ?? returned),
    givesReceiver: returned?.text === 'this',
    ...inferred,
  });
  return withTypeParameters(definitions, typeParametersOf(node));
}

/** A variable, field or property, by the type that it is given. */
export function annotated(node: Node, name: Maybe | string, type: Maybe): Definition[] {
  const props = argumentOf(type, COMPONENT_TYPE);
  if (props) {
    const parameters = [{ name: 'props', isOptional: false, type: typeOf(props) }];
    return define(node, name, { kind: 'function', signature: { parameters, isVariadic: true } });
  }
  return type?.type === 'function_type'
    ? headOf(type, name, node)
    : define(node, name, { kind: 'value', value: instanceOf(typeOf(type)) });
}

export function isAccessor(method: Node): boolean {
  return hasToken(method, 'get') || hasToken(method, 'set');
}

export function keyOf(member: Node): Node {
  return field(member, 'name') ?? field(member, 'property') ?? field(member, 'key') ?? member;
}

/** A member that has only a type. */
export function declaredBy(member: Node): Definition[] {
  const name = keyOf(member);
  if (name === member && !member.type.endsWith('property_identifier')) return [];
  if (member.type.includes('method') && !isAccessor(member)) return headOf(member, name);
  const type = field(member, 'type') ?? field(member, 'return_type');
  return annotated(member, name, type?.firstNamedChild);
}

/** Whether a member lets its type have names that are not written in it. */
function opensType(member: Node): boolean {
  const key = member.firstNamedChild;
  return (
    ['index_signature', 'call_signature', 'construct_signature', 'ERROR'].includes(member.type) ||
    (key?.type === 'computed_property_name' && !key.text.startsWith('[Symbol.')) ||
    /^: (asserts )?this is /.test(field(member, 'return_type')?.text ?? '')
  );
}

export function shapeOf(
  body: Maybe,
  bases: TypeShape['bases'],
  read: (member: Node) => Definition[],
): TypeShape {
  const parts = children(body);
  return {
    members: parts.flatMap(read),
    bases: [...bases, ...(parts.some(opensType) ? [null] : [])],
  };
}
