import type { Node } from 'web-tree-sitter';
import { wordsOf } from '../../../core/words.js';
import {
  awaited,
  CALL,
  type CodeReference,
  type Definition,
  holding,
  instanceOf,
  ITEM,
  memberOf,
  named,
  type Parameter,
  resultOf,
  rootOf,
  type Signature,
  type TypeShape,
} from '../../model.js';
import { children, closest, define, field, hasToken, type Maybe, methodOf } from '../nodes.js';
import { FUNCTIONS, referenceOf } from './references.js';

/** Stands, as a member, for the values that a schema accepts. */
const PARSED = `${ITEM} parsed`;
/** Stands, as a member, for the first of a pair. */
export const FIRST = `${ITEM} first`;
/** Zod's methods that add no key to an object. */
const KEEPS_KEYS = /^(strict|refine|superRefine|describe|readonly|partial)$/;
const COMPONENT_TYPE = /^(React\.)?(FC|FunctionComponent)$/;
const PRIMITIVES = ['string', 'number', 'boolean'] as const;
const METHODS = ['method_definition', 'method_signature', 'abstract_method_signature'];

function inline(shape: TypeShape): CodeReference {
  return { kind: 'inline', shape };
}

function argumentOf(type: Maybe, generic: RegExp): Node | undefined {
  const isIt = type?.type === 'generic_type' && generic.test(field(type, 'name')?.text ?? '');
  return isIt ? children(field(type, 'type_arguments'))[0] : undefined;
}

/** What is left out stays, without a type, as it is often given another. */
function omitting(type: Node): CodeReference | null {
  const [whole, keys] = children(field(type, 'type_arguments'));
  if (!keys || !/^[\s|]*(['"][\w-]+['"][\s|]*)+$/.test(keys.text)) return null;
  const members = keys
    .descendantsOfType('string')
    .flatMap((it) => define(it, it, { kind: 'value' }));
  return inline({ members, bases: [typeOf(whole)] });
}

function genericOf(node: Node): CodeReference | null {
  const name = field(node, 'name');
  const [first, second] = children(field(node, 'type_arguments'));
  const value = first?.type === 'type_query' ? referenceOf(first.firstNamedChild) : null;
  switch (name?.text) {
    case 'Array':
    case 'ReadonlyArray':
      return holding(typeOf(first));
    case 'Record':
      return holding(typeOf(second));
    // These have no members but those of their argument.
    case 'Readonly':
    case 'Partial':
    case 'Required':
    case 'NonNullable':
    case 'Pick':
      return typeOf(first);
    case 'Omit':
      return omitting(node);
    case 'ReturnType':
      return resultOf(value);
    case 'Awaited':
      return awaited(typeOf(first));
    case 'z.infer':
      return memberOf(value, PARSED);
    default:
      return typeOf(name);
  }
}

/** What `z.object({ … })` makes. */
function schemaOf(call: Maybe): CodeReference | null {
  const callee = call?.type === 'call_expression' ? field(call, 'function') : null;
  if (KEEPS_KEYS.test(field(callee, 'property')?.text ?? ''))
    return schemaOf(field(callee, 'object'));
  const [keys] = children(callee && field(call, 'arguments'));
  const isSchema =
    keys?.type === 'object' && /^z\s*\.(object|strictObject)$/.test(callee?.text ?? '');
  return isSchema ? holding(inline(shapeOf(keys, [])), PARSED) : null;
}

/** What an expression holds, also where only a type in it says so. */
export function valueOf(node: Maybe): CodeReference | null {
  if (node?.type === 'as_expression') return instanceOf(typeOf(node.namedChild(1)));
  const given = typeOf(field(node, 'type_arguments')?.firstNamedChild);
  const { name } = methodOf(node);
  if (name === 'useState') return holding(given, FIRST);
  if (name === 'useRef') return holding(given, 'current');
  return name === 'createContext' ? holding(given) : (schemaOf(node) ?? referenceOf(node));
}

export function typeOf(node: Maybe): CodeReference | null {
  switch (node?.type) {
    case 'type_annotation':
    case 'parenthesized_type':
    case 'readonly_type':
      return typeOf(node.firstNamedChild);
    case 'identifier':
    case 'type_identifier':
      return named(node.text);
    case 'nested_type_identifier':
      return memberOf(typeOf(field(node, 'module')), field(node, 'name')?.text);
    case 'array_type':
      return holding(typeOf(node.firstNamedChild));
    case 'generic_type':
      return genericOf(node);
    case 'lookup_type': {
      const [whole, key] = children(node);
      const name = key?.text === 'number' ? ITEM : /^['"](\w+)['"]$/.exec(key?.text ?? '')?.[1];
      return memberOf(typeOf(whole), name);
    }
    case 'union_type': {
      const kinds = children(node).filter(({ text }) => !['null', 'undefined'].includes(text));
      return kinds.length === 1 ? typeOf(kinds[0]) : null;
    }
    case 'intersection_type':
      return inline({ members: [], bases: children(node).map(typeOf) });
    case 'object_type':
      return inline(shapeOf(node, []));
    case 'function_type':
      return inline({ members: functionOf(node, CALL), bases: [null] });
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
  return inline({ members, bases: [] });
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
      /\bvoid$/.test(type.text),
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

/** What a function returns, unless that depends on a variable of its own or on a subclass. */
function seenFromOutside(value: Maybe, within: Node): CodeReference | null {
  const reference = value?.type === 'this' ? null : valueOf(value);
  const root = reference && rootOf(reference);
  if (root?.kind !== 'name') return reference;
  const [local, again] = within
    .descendantsOfType(['variable_declarator', 'formal_parameters', 'function_declaration'])
    .filter((it) => wordsOf((field(it, 'name') ?? it).text).includes(root.name));
  if (!local) return field(within, 'parameter')?.text === root.name ? null : reference;
  const isPlain = !again && root === reference && local.text.startsWith(`${root.name} =`);
  const held = isPlain && local.endIndex < (value?.startIndex ?? 0) ? field(local, 'value') : null;
  return local.parent?.text.startsWith('const') ? seenFromOutside(held, within) : null;
}

/** What a function without a return type gives, if it returns one thing, or only objects written in place. */
function returnedBy(node: Node): CodeReference | null {
  const body = field(node, 'body');
  if (!body || hasToken(node, '*')) return null;
  if (body.type !== 'statement_block') return seenFromOutside(body, node);
  const values = body
    .descendantsOfType('return_statement')
    .filter((statement) => closest(statement, FUNCTIONS)?.id === node.id)
    .map((statement) => children(statement)[0]);
  if (values.some((value) => value?.type !== 'object') || values.length === 0)
    return values.length === 1 ? seenFromOutside(values[0], node) : null;
  const shapes = values.map((value) => shapeOf(value, []));
  return inline({
    // Their values name the function's own variables.
    members: shapes.flatMap(({ members }) => members.map((it) => ({ ...it, value: null }))),
    bases: shapes.flatMap(({ bases }) => bases.map(() => null)),
  });
}

export function functionOf(node: Node, name: Maybe | string, at = node): Definition[] {
  const written = field(node, 'return_type');
  const returned = node.type === 'function_type' ? written : written?.firstNamedChild;
  const promised = argumentOf(returned, /^Promise$/);
  const value = returned ? typeOf(promised ?? returned) : returnedBy(node);
  return define(at, name, {
    kind: 'function',
    signature: signatureOf(node),
    isAsync: promised !== undefined || hasToken(node, 'async'),
    value,
    isInferred: !returned && value?.kind !== 'inline',
  });
}

/** A variable, field or property. */
export function holderOf(node: Node, name: Maybe): Definition[] {
  const type = field(node, 'type')?.firstNamedChild;
  const written = field(node, 'value');
  const value =
    written?.type === 'as_expression' && written.text.endsWith('const')
      ? written.firstNamedChild
      : written;
  const props = argumentOf(type, COMPONENT_TYPE);
  if (props) {
    const parameters = [{ name: 'props', isOptional: false, type: typeOf(props) }];
    return define(node, name, { kind: 'function', signature: { parameters, isVariadic: true } });
  }
  if (type?.type === 'function_type') return functionOf(type, name, node);
  if (type) return define(node, name, { kind: 'value', value: instanceOf(typeOf(type)) });
  if (value && FUNCTIONS.includes(value.type)) return functionOf(value, name, node);
  // An empty object is filled later.
  const isObject = value?.type === 'object' && children(value).length > 0;
  return define(node, name, {
    kind: 'value',
    value: isObject ? inline(shapeOf(value, [])) : valueOf(value),
  });
}

function membersOf(node: Node): Definition[] {
  const name = field(node, 'name') ?? field(node, 'property') ?? field(node, 'key');
  if (!METHODS.includes(node.type)) {
    return /property_identifier$/.test(node.type)
      ? define(node, node, { kind: 'value' })
      : holderOf(node, name);
  }
  if (hasToken(node, 'get') || hasToken(node, 'set')) {
    return define(node, name, {
      kind: 'value',
      value: instanceOf(typeOf(field(node, 'return_type'))),
    });
  }
  const promoted = children(field(node, 'parameters'))
    .filter((it) => hasToken(it, 'accessibility_modifier') || hasToken(it, 'readonly'))
    .flatMap((it) => holderOf(it, field(it, 'pattern')));
  return [...functionOf(node, name), ...promoted];
}

/** A parameter whose type is its class's to choose may be `void`, and then be left out. */
function withVoidAllowed(members: Definition[], generics: Maybe): Definition[] {
  const names = children(generics).map((it) => field(it, 'name')?.text);
  for (const it of members.flatMap(({ signature }) => signature?.parameters ?? []))
    it.isOptional ||= it.type?.kind === 'name' && names.includes(it.type.name);
  return members;
}

export function shapeOf(body: Maybe, bases: TypeShape['bases']): TypeShape {
  const parts = children(body);
  const mayHaveMoreNames = parts.some(
    (part) =>
      ['index_signature', 'call_signature', 'construct_signature', 'ERROR'].includes(part.type) ||
      part.firstNamedChild?.type === 'computed_property_name',
  );
  const spread = children(body, 'spread_element').map((it) => referenceOf(it.firstNamedChild));
  return {
    members: withVoidAllowed(parts.flatMap(membersOf), field(body?.parent, 'type_parameters')),
    bases: [...bases, ...spread, ...(mayHaveMoreNames ? [null] : [])],
  };
}
