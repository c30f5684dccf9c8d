import type { Node } from 'web-tree-sitter';
import {
  CALL,
  type CodeReference,
  type Definition,
  holding,
  implied,
  inline,
  instanceOf,
  ITEM,
  itemOf,
} from '../../model.js';
import { children, field, type Maybe, methodOf } from '../nodes.js';
import { typeOf } from './types.js';
import { schemaOf } from './zod.js';

/** Stands, as a member, for the first of a pair. */
export const FIRST = `${ITEM} first`;

/** An array's methods that give one of its items, and those that give some of them. */
const GIVES_AN_ITEM = /^(find(Last)?|at|pop|shift)$/;
const KEEPS_ITEMS = /^(filter|slice|sort|toSorted|reverse|toReversed)$/;
/** By convention, a call of such a function tells the compiler more of its argument. */
export const TYPE_GUARD = /\b(is|has|can|assert|ensure)([A-Z]\w*)?(?=\(|$)/;
const NARROWS = /\b(is|in|instanceof)\b/;

/** Whether a call such as `filter` gets a function that may tell the compiler more of each item. */
function mayNarrow(method: string, test: Maybe): boolean {
  const isInPlace =
    test?.type === 'arrow_function' && !NARROWS.test(test.text) && !TYPE_GUARD.test(test.text);
  return /^(filter|find)/.test(method) && !isInPlace;
}

/** The type in Zustand's `create<State>(…)` and `create<State>()(…)`. */
function stateOfStore(call: Node): CodeReference | null {
  const callee = field(call, 'function');
  const head = callee?.type === 'call_expression' ? callee : call;
  const isStore = /^create(WithEqualityFn)?$/.test(field(head, 'function')?.text ?? '');
  return isStore ? typeOf(field(head, 'type_arguments')?.firstNamedChild) : null;
}

function storeOf(state: CodeReference): CodeReference {
  const taking = (type: CodeReference): Definition => ({
    ...implied(CALL, 'function', null),
    signature: { parameters: [{ name: '', isOptional: true, type }], isVariadic: true },
  });
  const selector = inline([taking(state)], [null]);
  return inline([taking(selector), implied('getState', 'function', state)], [null]);
}

/** The expression of `() => …`, if no parameter can occur in it. */
function bodyOf(node: Maybe): Maybe {
  return node?.type === 'arrow_function' && node.text.startsWith('()') ? field(node, 'body') : null;
}

/** What a call of the runtime, React, zod, Zustand or a test runner gives. Undefined for any other call. */
export function givenByLibrary(
  call: Node,
  referenceOf: (node: Maybe) => CodeReference | null,
): CodeReference | null | undefined {
  const { name, receiver } = methodOf(call);
  const [first, second] = children(field(call, 'arguments'));
  const type = typeOf(field(call, 'type_arguments')?.firstNamedChild);
  const schema = schemaOf(call, referenceOf);
  if (schema !== undefined) return schema;
  const state = stateOfStore(call);
  if (state) return storeOf(state);
  if (receiver && (GIVES_AN_ITEM.test(name) || KEEPS_ITEMS.test(name))) {
    const item = mayNarrow(name, first) ? null : itemOf(referenceOf(receiver));
    return KEEPS_ITEMS.test(name) ? holding(item) : item;
  }
  const isPlain = !receiver || receiver.text === 'React';
  switch (isPlain ? name : `${receiver.type === 'identifier' ? receiver.text : ''}.${name}`) {
    case 'Array.from':
    case 'Object.values':
      return second ? null : holding(itemOf(referenceOf(first)));
    case 'useState':
      return holding(type, FIRST);
    case 'useRef':
      return holding(type, 'current');
    case 'useMemo':
      return field(call, 'type_arguments') ? instanceOf(type) : referenceOf(bodyOf(first));
    case 'createContext':
      return holding(type);
    case 'useContext':
      return itemOf(referenceOf(first));
    case 'renderHook':
      return holding(holding(referenceOf(bodyOf(first)), 'current'), 'result');
    case 'jest.mocked':
    case 'vi.mocked':
      return referenceOf(first);
    default:
      return undefined;
  }
}
