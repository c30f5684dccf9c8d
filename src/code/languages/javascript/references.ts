import type { Node } from 'web-tree-sitter';
import {
  awaited,
  type CodeReference,
  ENCLOSING,
  holding,
  instanceOf,
  itemOf,
  memberOf,
  moduleAt,
  named,
  oneOf,
  resultOf,
} from '../../model.js';
import { children, closest, define, field, type Maybe, unquoted } from '../nodes.js';
import { givenByLibrary } from './libraries.js';
import { genericOf, keyOf, shapeOf, typeOf } from './types.js';

export const FUNCTIONS = [
  'arrow_function',
  'function_declaration',
  'function_expression',
  'generator_function',
  'generator_function_declaration',
  'method_definition',
];

/** A class is a function, and has what those have. */
const OF_ANY_CLASS = /^[A-Z][\w$]*\.(name|length|bind|call|apply)$/;

/** The nodes that give `this` a meaning of their own. */
const RECEIVERS = [...FUNCTIONS.filter((type) => type !== 'arrow_function'), 'class_body'];

/** Whether a compiler keeps code from adding to an object. Only TypeScript's grammars have this node. */
export function isTyped(node: Node): boolean {
  return node.tree.language.idForNodeType('type_annotation', true) !== null;
}

export function isNothing({ type, namedChildCount }: Node): boolean {
  return type === 'array' ? namedChildCount === 0 : ['null', 'undefined'].includes(type);
}

/** What a class extends, if anything. */
export function basesOf(node: Maybe): (CodeReference | null)[] {
  return (
    children(children(node, 'class_heritage')[0])
      .filter(({ type }) => type !== 'implements_clause')
      // JavaScript's grammar has no clause around the base.
      .map((it) => withTypeArguments(field(it, 'value') ?? it, it))
  );
}

function withTypeArguments(name: Maybe, holder: Node): CodeReference | null {
  const list = field(holder, 'type_arguments');
  return list ? genericOf(name, list) : referenceOf(name);
}

function thisAt(node: Node): CodeReference | null {
  const holder = closest(node, RECEIVERS);
  if (!holder) return instanceOf(named(ENCLOSING));
  const body = holder.type === 'method_definition' ? holder.parent : holder;
  const name = body?.type === 'class_body' ? field(body.parent, 'name') : null;
  return name && instanceOf(named(name.text));
}

/** The module of `require('x')` or `import('x')`. */
export function loadedBy(call: Node): CodeReference | null {
  const [argument] = children(field(call, 'arguments'));
  const isLoad = ['require', 'import'].includes(field(call, 'function')?.text ?? '');
  return isLoad && argument?.type === 'string' ? moduleAt(unquoted(argument)) : null;
}

/** The keys of an object that is written in place. An empty one is filled later. */
function objectOf(node: Node): CodeReference | null {
  const spread = children(node, 'spread_element').map((it) => referenceOf(it.firstNamedChild));
  const shape = shapeOf(node, spread, (part) =>
    part.type === 'spread_element' ? [] : define(part, keyOf(part), { kind: 'value' }),
  );
  return children(node).length > 0 ? { kind: 'inline', shape } : null;
}

function eitherOf(...choices: Maybe[]): CodeReference | null {
  return oneOf(choices.filter((it) => !it || !isNothing(it)).map(referenceOf));
}

function constructedBy(node: Node): CodeReference | null {
  const type = withTypeArguments(field(node, 'constructor'), node);
  return type?.kind === 'inline' ? type : resultOf(type);
}

export function referenceOf(node: Maybe): CodeReference | null {
  switch (node?.type) {
    case 'identifier':
    case 'shorthand_property_identifier':
      return named(node.text);
    case 'this':
      return thisAt(node);
    case 'member_expression':
      if (OF_ANY_CLASS.test(node.text)) return null;
      return memberOf(referenceOf(field(node, 'object')), field(node, 'property')?.text);
    case 'subscript_expression':
      return field(node, 'index')?.type === 'string'
        ? null
        : itemOf(referenceOf(field(node, 'object')));
    case 'parenthesized_expression':
    case 'non_null_expression':
      return referenceOf(node.firstNamedChild);
    case 'as_expression':
      return instanceOf(typeOf(node.namedChild(1)));
    case 'binary_expression':
      return ['??', '||'].includes(field(node, 'operator')?.type ?? '')
        ? eitherOf(field(node, 'left'), field(node, 'right'))
        : null;
    case 'ternary_expression':
      return eitherOf(field(node, 'consequence'), field(node, 'alternative'));
    case 'object':
      return objectOf(node);
    case 'array': {
      const [only, other] = children(node);
      const isCopy = only?.type === 'spread_element' && !other;
      return isCopy ? holding(itemOf(referenceOf(only.firstNamedChild))) : null;
    }
    case 'new_expression':
      return constructedBy(node);
    case 'call_expression': {
      const known = loadedBy(node) ?? givenByLibrary(node, referenceOf);
      return known === undefined ? resultOf(referenceOf(field(node, 'function'))) : known;
    }
    case 'await_expression': {
      const promise = referenceOf(node.firstNamedChild);
      return promise?.kind === 'module' ? promise : awaited(promise);
    }
    default:
      return null;
  }
}
