import type { Node } from 'web-tree-sitter';
import {
  awaited,
  ENCLOSING,
  instanceOf,
  itemOf,
  memberOf,
  moduleAt,
  named,
  type CodeReference,
  resultOf,
} from '../../model.js';
import { children, closest, field, type Maybe, methodOf, unquoted } from '../nodes.js';

export const FUNCTIONS = [
  'arrow_function',
  'function_declaration',
  'function_expression',
  'generator_function',
  'generator_function_declaration',
  'method_definition',
];

/** An array's methods that give some of the same items. */
const KEEPS_ITEMS = /^(filter|slice|sort|toSorted|reverse|toReversed)$/;
/** A class is a function, and has what those have. */
const OF_ANY_CLASS = /^[A-Z][\w$]*\.(name|length|bind|call|apply)$/;
const NARROWS = /\b(is|in|instanceof)\b|\b(is|has)[A-Z]\w*\(/;

/** The nodes that give `this` a meaning of their own. */
const RECEIVERS = [...FUNCTIONS.filter((type) => type !== 'arrow_function'), 'class_body'];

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

export function itemIn(list: Maybe): CodeReference | null {
  const [only, other] = list?.type === 'array' ? children(list) : [];
  if (only?.type === 'spread_element' && !other) return itemIn(only.firstNamedChild);
  const { name, receiver } = methodOf(list);
  return KEEPS_ITEMS.test(name) && !mayNarrow(list) ? itemIn(receiver) : itemOf(referenceOf(list));
}

/** Whether a call such as `filter` gets a function that may tell the compiler more of each item. */
function mayNarrow(call: Maybe): boolean {
  const [test] = children(field(call, 'arguments'));
  const isInPlace = test?.type === 'arrow_function' && !NARROWS.test(test.text);
  return /^(filter|find)/.test(methodOf(call).name) && !isInPlace;
}

function givenBy(call: Node): CodeReference | null {
  const { name, receiver } = methodOf(call);
  if (name === 'useContext') return itemOf(referenceOf(field(call, 'arguments')?.firstNamedChild));
  const isItem = name === 'find' && !mayNarrow(call);
  return isItem ? itemIn(receiver) : resultOf(referenceOf(field(call, 'function')));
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
    case 'new_expression':
      return resultOf(referenceOf(field(node, 'constructor')));
    case 'call_expression':
      return loadedBy(node) ?? givenBy(node);
    case 'await_expression': {
      const promise = referenceOf(node.firstNamedChild);
      return promise?.kind === 'module' ? promise : awaited(promise);
    }
    default:
      return null;
  }
}
